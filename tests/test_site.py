"""`docs`: the published pages."""

from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

MARKUP = "<script>alert(1)</script> <img src=x onerror=y> &amp; {{ 7 * 7 }}"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.tags, self.text, self.sections = [], [], set(), "", [None]
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags |= {tag, *attributes}
        self.ids += [attributes["id"]] if "id" in attributes else []
        if tag == "section":
            self.sections.append(attributes.get("id"))
        if "href" in attributes:
            self.links.append((self.sections[-1], *map(unquote, attributes["href"].partition("#")[::2])))

    def handle_endtag(self, tag):
        if tag == "section":
            self.sections.pop()

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def publish(cli, tmp_path):
    def run(book, *words):
        assert cli("docs", "--book", book, "--out", tmp_path / "site", *words).code == 0
        pages = {path.name: Page(path) for path in (tmp_path / "site").glob("*.html")}
        for name, page in pages.items():
            assert len(set(page.ids)) == len(page.ids), name
            for _, target, id in page.links:
                assert (tmp_path / "site" / (target or name)).is_file()
                assert not id or id in pages[target or name].ids, (name, target, id)
        return pages

    return run


def links_between_rules(pages):
    return {(source, id) for page in pages.values() for source, _, id in page.links}


@pytest.mark.parametrize("layers", ["printed", "errata@1996", "errata", "errata,veterans"])
def test_links_run_both_ways(publish, layers):
    links = links_between_rules(publish("skirmish", "--layers", layers))
    pairs = [("2.2", "2.3"), ("1.20", "1.2"), ("2.31", "2.3A"), ("2.61", "2.6"), ("2.5", "2.4")]
    pairs += [("Q1", "2.3B")] * (layers != "printed") + [("H1", "2.3")] * ("veterans" in layers)
    assert {*pairs, *(pair[::-1] for pair in pairs)} <= links


def test_awkward_ids_and_rules_that_are_not_encoded_have_their_place(publish, make_book):
    rules = """
        rule 13.7(A)
          says "See 13.8 and 13.10."
          restates HR-5
        rule HR-5 unnumbered
          term reach: int = 3
        """
    manifest = "sections: [{id: 13, title: Odd, rules: [13.7(A), 13.8, 13.9]}]\naliases: {13.10: 13.9}\nrulings: [Q1]"
    links = links_between_rules(publish(make_book(rules, manifest=manifest)))
    assert {("13.7(A)", "HR-5"), ("HR-5", "13.7(A)"), ("13.7(A)", "13.8"), ("13.9", "13.7(A)")} <= links


def test_users_text_stays_text(publish, make_book, tmp_path):
    rules = f"""
        section 1 "{MARKUP}"
        rule 1.1 "{MARKUP}"
          says "{MARKUP}"
          assumes "{MARKUP}"
          question term echo(word: text): text = word
          table lost(die: int): text
            | die | word     |
            | 1   | ~{MARKUP} |
            reconstructed from "{MARKUP}"
          example "{MARKUP}"
            given word: "{MARKUP}"
            expect echo == word
        rule 1.2 "Doomed"
        """
    errata = f"""
        layer errata "{MARKUP}" errata
        repeal 1.2 "{MARKUP}"
        ruling Q1 on 1.1 changes
          asks "{MARKUP}"
          define echo = "{MARKUP}!"
        """
    book = make_book(rules, {"errata": errata}, manifest=f'title: "{MARKUP}"\ncredit: "{MARKUP}"')
    for page in publish(book, "--layers", "errata").values():
        assert not page.tags & {"img", "onerror"}
        assert MARKUP in page.text
    markdown = (tmp_path / "site" / "rulebook.md").read_text("utf-8")
    assert markdown.split("\n")[1].startswith(r"# &lt;script\>alert(1)&lt;/script\> &lt;img")


def test_publishing_again_drops_our_old_pages_and_keeps_other_files(publish, tmp_path):
    assert "section-veterans.html" in publish("skirmish", "--layers", "veterans")
    (tmp_path / "site" / "section-notes.html").write_text("<p>Mine.</p>")
    pages = publish("skirmish")
    assert "section-veterans.html" not in pages
    assert pages["section-notes.html"].text == "Mine."
