"""The Rising Sun errata, by their own examples: a whole `diff` takes too long for a test."""

from rulewright.compiler.changes import in_force
from rulewright.compiler.examples import compile_example
from rulewright.compiler.folder import read_folder
from rulewright.interpreter.editions import Editions
from rulewright.interpreter.examples import examples_of, situation_for
from rulewright.interpreter.witnesses import Witnesses, lacks_input


def test_each_ruling_that_changes_play_has_an_example_that_the_printed_book_answers_differently():
    editions = Editions(read_folder("rising-sun"))
    printed, errata = editions.program(()), editions.program(["errata"])
    witnesses = Witnesses([printed, errata], [])
    rulings = in_force(errata.book).items()
    lacking = {id for id, ruling in rulings if ruling["effect"] != "confirms" and not ruling["prose"]}
    assert len(lacking) > 70
    cases = [
        (found.owner.rule, question, situation_for(errata, question, example.situation))
        for found in examples_of(editions, ["errata"])
        if found.owner.rule in lacking
        for example in [compile_example(found, errata.compiled.symbols)]
        for question in example.subjects
        if question in witnesses.books[0].questions
    ]
    for id, question, situation in sorted(cases, key=lambda case: witnesses.graphs[1].size(case[1])):
        if id in lacking:
            answers = [book.ask(question, situation) for book in witnesses.books]
            if witnesses.differ(*answers) and not any(lacks_input(each) and not each.request for each in answers):
                lacking.remove(id)
    assert lacking == set()
