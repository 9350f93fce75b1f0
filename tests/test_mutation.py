"""`test --mutate`."""

import pytest

from rulewright.compiler.folder import read_folder
from rulewright.interpreter.editions import Editions
from rulewright.interpreter.mutation import mutate

RULES = """
rule 1.1
  question term pay(rank: int): int = 10
  example "a major"
    given rank: 3
    expect pay == 12
  example "a private"
    given rank: 1
    expect pay == 10
rule 1.2 "Noticed"
  add 2 to pay when rank > 2
rule 1.3 "Never met"
  add 5 to pay when rank > 9
rule 1.4 "Met, but slack"
  limit pay at most 50
rule 1.5 "Never used"
  term pension(rank: int): int = rank
rule 1.6
  question procedure muster: int
    step count
      return 1
  example "the hook doubles it"
    expect muster == 2
rule 1.7 "A noticed hook"
  after muster
    set result = result * 2
rule 1.8 "A hook whose effect no example reads"
  fact tired: bool = false
  before muster
    set tired = true
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_it_lists_what_no_example_notices_and_reruns_only_the_examples_concerned(make_book, workers):
    found = mutate(Editions(read_folder(make_book(RULES))), None, lambda rule: True, workers)
    assert (found["survivors"], found["unreached"]) == (["1.3", "1.4", "1.5", "1.8"], ["1.3", "1.5"])
    assert (found["mutants"], found["reruns"]) == (8, 5)  # 1.2, 1.7 and 1.8 once each, and 1.4 twice


def test_skirmish_never_tests_its_floor_its_river_or_its_supply(cli):
    outcome = cli("test", "--mutate", "--book", "skirmish", "--json")
    assert (outcome.code, outcome.json["survivors"]) == (0, ["2.3", "2.3B", "2.3C"])


def test_a_book_whose_examples_fail_is_not_mutated(cli, make_book):
    outcome = cli("test", "--mutate", "--book", make_book(RULES.replace("== 12", "== 13")), "--json")
    assert (outcome.code, "survivors" in outcome.json) == (1, False)
