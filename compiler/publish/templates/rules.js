// {{ mark }}
// Each rule as [id, address, title, summary]. A script, because a page on disk may not fetch.
window.RULES = [
{% for id in index.ids() if links.address(id) %}
{% set piece = index.pieces.get(id, {}) %}
{{ [id, links.address(id), piece.get("title") or piece.get("asks", []) | join(" "), piece.get("says", [] if piece else ["Repealed." if id in book.repealed else "Not encoded."]) | join(" ")] | tojson }},
{% endfor %}
];
