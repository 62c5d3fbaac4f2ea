"""A draft's texts as a player should see them: no HTML, colour codes or wrongly decoded letters."""

import html
import re

from hogwarts_mud.questions.formats.entry import Draft

_COLOURS = re.compile(r"\x1b\[[\d;]*m|\x03(?:\d\d?(?:,\d\d?)?)?")  # a terminal's, and IRC's
_BLOCKS = "p|div|li|ul|ol|pre|blockquote|h[1-6]|table|tr|td"
_INLINE = "a|b|i|u|s|em|strong|span|font|small|big|sub|sup|code|tt|cite|mark|center"
_TAG = re.compile(rf"</?(?:({_BLOCKS}|br|hr)|({_INLINE}))(?:\s[^<>]*+|/)?>", re.IGNORECASE)
_ELEMENT = re.compile(r"<(\w++)[^<>]*+>[^<>]++</\1>")
_POWER = re.compile(r"<sup>(?=[-−]?\d)", re.IGNORECASE)
# html.unescape alone would also change "salt&notes", which has no semicolon.
_ENTITY = re.compile(r"&#?\w{1,32};")
_ABOUT_HTML = re.compile(r"(?i)\b(x?html\d?|xml|markup|tags?)\b|> element|\b(does|is|the) <[bh]r")
_EMBEDDED = re.compile(r"<(img|audio|video)\s[^<>]*+>|\[sound:[^\[\]]*+\]", re.IGNORECASE)
_LINK = re.compile(r"(?i)https?://[^\s/]++/[^\s?]|!\[[^\[\]]*+\]\(|\.\w++/[\w/-]++\.(png|jpg|gif)")
_MEDIA_FILE = re.compile(r"""(?i)href=\S{1,300}?\.(jpe?g|png|gif|svg|mp[34]|wav|wmv|mov)\b""")
_POINTING = re.compile(r"\b(this|these|shown|picture|pictured|image|photo|above|below)\b", re.I)


def needs_media(draft: Draft) -> bool:
    """Whether the question leans on a picture, a sound or a link, which a terminal cannot show."""
    question = _TAG.sub("", draft.question)
    has_picture = draft.picture or _MEDIA_FILE.search(draft.question)
    if _LINK.search(question) or (has_picture and _POINTING.search(question)):
        return True
    is_embedded = _EMBEDDED.search(question) or any(map(_EMBEDDED.fullmatch, draft.keys))
    return bool(is_embedded and (draft.is_html or not _ABOUT_HTML.search(question)))


def as_text(draft: Draft) -> Draft:
    lists = (draft.keys, draft.accept, draft.wrong)
    whole = "".join([draft.question, draft.category, *(text for each in lists for text in each)])
    if whole.isascii() and not re.search("[<&\x1b\x03]", whole):
        return draft
    # Where a question asks about HTML its tags stay, unless the ones it means are escaped.
    asked = _ELEMENT.sub("", draft.question)
    about_html = bool(_ABOUT_HTML.search(asked)) and "&lt;" not in whole
    about_entities = bool(re.search(r"\bentit(y|ies)\b|\b(does|is) &#?\w+; ", asked))
    tags = not about_html if draft.is_html is None else draft.is_html
    entities = not (about_html or about_entities) if draft.is_html is None else draft.is_html

    def text(written: str) -> str:
        if not (plain := _COLOURS.sub("", written)).isascii():
            from ftfy import fix_encoding  # slow to load, and the built-in box needs none of it

            plain = fix_encoding(plain)
        if tags and "<" in plain:
            plain = _without_tags(plain, bool(draft.is_html))
        return _ENTITY.sub(lambda found: html.unescape(found[0]), plain) if entities else plain

    keys, accept, wrong = ([text(each) for each in texts] for texts in lists)
    draft = draft._replace(question=text(draft.question), category=text(draft.category))
    return draft._replace(keys=keys, accept=accept, wrong=wrong)


def _without_tags(text: str, is_html: bool) -> str:
    """Unless the text is known to be HTML, a tag that is never closed is part of what it says."""
    closed = {"br", "hr", *(name.lower() for name in re.findall(r"</(\w+)>", text))}

    def replacement(tag: re.Match[str]) -> str:
        is_markup = is_html or (tag[1] or tag[2]).lower() in closed
        return (" " if tag[1] else "") if is_markup else tag[0]

    plain = _EMBEDDED.sub("", _TAG.sub(replacement, _POWER.sub("^", text)))
    return plain if plain.strip() or is_html else text
