"""`docs`: the book as web pages."""

import os
from argparse import Namespace

from ...compiler.publish.folder import write_site
from ...grammar.diagnostics import counted
from ...interpreter.publication import site_pages
from .opening import edition_of, layers_of, open_editions, printed_text
from .terminal import print_json, say


def run(arguments: Namespace) -> int:
    editions = open_editions(arguments)
    program = editions.program(editions.selected(layers_of(arguments)))
    printed = printed_text(arguments, program.compiled.book)
    pages = site_pages(editions, layers_of(arguments), printed)
    write_site(pages, arguments.out)
    if arguments.json:
        print_json({"out": arguments.out, "files": list(pages)} | edition_of(program))
    else:
        count = sum(name.endswith(".html") for name in pages)
        say(f"Wrote {counted(count, 'page')}. Open {os.path.join(arguments.out, 'index.html')}")
        if printed:
            say(f"They quote {arguments.text}, so share them only if you may share that text.")
    return 0
