"""`docs`: the book as web pages."""

import os
from argparse import Namespace

from ...compiler.publish.site import render_site, write_site
from ...interpreter.compare import compare
from ...interpreter.examples import examples_of, run_example
from .opening import edition_of, layers_of, open_editions, printed_text
from .terminal import counted, print_json, say


def run(arguments: Namespace) -> int:
    editions = open_editions(arguments)
    layers = editions.selected(layers_of(arguments))
    program = editions.program(layers)
    results = {
        (found.node.place.file, found.node.place.line): not run_example(editions, found, layers).failures
        for found in examples_of(editions, layers)
    }
    printed = printed_text(arguments, program.compiled.book)
    pages = render_site(program.compiled.book, compare(editions, (), layers), results, printed)
    write_site(pages, arguments.out)
    if arguments.json:
        print_json({"out": arguments.out, "files": list(pages)} | edition_of(program))
    else:
        count = sum(name.endswith(".html") for name in pages)
        say(f"Wrote {counted(count, 'page')}. Open {os.path.join(arguments.out, 'index.html')}")
        if printed:
            say(f"They quote {arguments.text}, so share them only if you may share that text.")
    return 0
