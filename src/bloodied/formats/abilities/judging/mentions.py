"""A description names many things that it doesn't do: what sets it off, what it cures or resists, and its limits.

Those are struck out here, so that the game's words in what is left tell of deeds.
"""

import re

_DEED = (
    r"(?:must|can|cannot|can't|may|be|becomes?|(?:take|deal|gain|suffer|receive|inflict|fall|grant|lose|die|risk)s?"
    r"|dealing|causing|inflicting|allowing|is|are|has|automatically|immediately|instantly)\b"
)
_WORD = r"(?![0-9]+d[0-9]+ points|dc\b|[+-][0-9])[\w'/-]+"
PHRASE = rf"(?: (?!{_DEED}|but\b|and (?:it|she|he|they|OWNER|an?|all|its)\b|(?:and|or) (?:\w+ly )?{_DEED}){_WORD})*"
_LISTED = rf"{PHRASE}(?:,(?= \w+(?: \w+)?,| (?:and|or) ){PHRASE})*"
_IF = (
    r"(?:even )?(?:if|when(?:ever)?|while|although|(?<!as )though|once(?! per| a | every)|after|(?:each|any|every"
    r"|the first) ?time"
    r"|(?:as|so) long as|until|unless|barring|upon|during|before|as soon as|on an?)"
)
_OPENS = re.compile(rf"^(?:(?:\w+|in addition), )?{_IF}\b(?:(?![0-9]d[0-9]|\b(?:must|dc|can)\b)[^,;])*,")
_PEOPLE = ("creature", "creatures", "anyone", "those", "target", "opponent", "foe", "victim")
_WHO = "|".join(f"(?<={who} )" for who in _PEOPLE)
_MENTIONS = re.compile(
    # When, and to whom
    rf"(?<!as )(?<!as even )\b{_IF}(?: (?!{_DEED}){_WORD}){{1,4}}(?: (?:is|are|takes?|dies|can|has))?{PHRASE}"
    rf"|(?:{_WHO})(?:(?:that|who) (?:\w+ly )?(?:can(?:not|'t)? )?\w+|damaged|struck|hit|slain|killed|immune|attempting"
    rf"|affected by|swallowed|suffering|(?:so )?affected){_LISTED}"
    # What it is for, or against
    r"|\b(?:against|to (?:resist|identify|detect|notice|remove|cure|escape|stop|end|determine|see through|disbelieve)"
    r"|for (?:the )?purposes? of"
    r"|rather than|instead of|in place of|without (?:provoking|taking|needing|penalty|being|\w+ing its)|regardless of"
    rf"|in addition to|cures|halts|removes(?= disease| the)|detect|neutralize|is required|despite)\b{_LISTED}"
    rf"|\b(?:save|except) (?:for )?those\b{PHRASE}|\bpossesses the ability to|\((?:such as|for example|including"
    r"|see (?:page|pathfinder)|pathfinder|typically|not )(?:(?!\bdc\b)[^()])*\)"
    # The colour of a harm just told
    r"|(?:(?<=damage)|(?<=round)|(?<=rounds)),? (?:as|from) (?!(?:an?|per|if|though|long|well|normal)\b)"
    r"(?![^.]*(?:[0-9]|\b(?:spell|ability|feat|must|is|takes?|becomes?|damage|attack)\b))[^.;]*"
    # What it doesn't do
    r"|\b(?:(?:takes?|suffers?|with) no|(?:never|not|doesn't) (?:take|suffer)s?) (?:\S+ ){0,3}?(?:penalt\w+"
    rf"|falling damage){_LISTED}"
    r"|\b(?:cannot|can't) (?:be tripped in return|attempt to trip OWNER)|\bwithout losing\b[^.]*"
    rf"|\b(?:cannot|can't) (?:be (?:applied|used)|reduce|cause|affect)\b{_LISTED}"
    r"|\b(?:do(?:es)? not|do(?:es)?n't|never|need not|(?:has|have) no) (?:\w+ly )?(?:provoke|age|stack|cause|deal"
    r"|inflict"
    r"|affect|gain|grant|heal|work|function|use|harm|trigger|eat|sleep|protect|create|count|receive|apply|impede"
    rf"|need to (?:eat|breathe|sleep))s?\b{_LISTED}"
    r"|(?:^|(?<=[,~] )|(?<=~ )|(?<=~)|(?<=but )|(?<=and ))(?:OWNER|it|she|he) (?:can(?:not|'t)|can only"
    r"|can have (?:only|no more)|must wait|can no longer) "
    rf"(?!be\b|(?:use|make) (?:its|her|his) \w+ attack)\w+{_LISTED}"
)
# A whole sentence on who is spared, how it is ended, or how often it is used
_LIMIT = re.compile(
    r"(?:(?!\b(?:must|takes?|if|when)\b)[^.;])* (?:is|are) (?:\w+ )?(?:immune to|unaffected by|not (?:affected by"
    r"|subject to)) (?:th(?:is|ese)|it\b|OWNER's|its own"
    r"|the (?:effects? of )?(?:its|this|\w+ effect|OWNER's|aura|effect))[^.;,]*(?:, (?:as|and) [\w ]+)?"
    r"|(?:\w+ ){0,2}creatures (?:(?!\b(?:must|takes?)\b)[^.;])*\bare (?:immune|unaffected)[\w '-]*"
    r"|(?:th(?:is|e)|a new) \w+ (?:can(?:not|'t)|can only|has no effect|does(?: not|n't) (?:apply|protect|work)|ends"
    r"|lasts)[^.;]*"
    r"|th(?:is|ese) (?:special )?(?:[\w-]+ ){0,2}(?:(?:has|have) no effect|do(?:es)?(?: not|n't) (?:\w+ly )?(?:apply"
    r"|work"
    r"|function|affect|give|grant|negate|prevent|protect|reduce|stack|heal|count|allow|hamper|impede)|"
    r"(?:only )?functions?"
    r" only|only functions?|fades?|vanish(?:es)?|ceases?|stacks? with|can be (?:cured|removed|dispelled|suppressed"
    r"|ended))\b(?![^.;]*\b(?:but|instead|although|however)\b)[^.;]*"
    r"|(?:OWNER|it|she|he|the \w+) loses (?:this|these|the benefits? of this) [^.;]*"
    r"|any (?:condition|effect) that [^.;]*\bto lose the benefits? of this [^.;]*"
    r"|an? \w+ can(?:not|'t| only) (?:be affected by|suffer from) [^.;]* at a time"
    r"|OWNER (?:does(?: not|n't)|do not|never) (?:take|initiates?|need|gain|require)s? (?![^.;]*\b(?:damage"
    r"|but)\b)[^.;]*"
    r"|(?:OWNER|it|she|he) must (?:decide|choose) [^.;]*\bbefore\b[^.;]*"
    r"|(?:OWNER|it|she|he) can (?:use this ability|(?:suppress|dismiss|end|activate|begin|cease) (?:or \w+ )?th(?:is"
    r"|e))"
    r"(?:(?! to (?!a max|[0-9]))[^.;])*"
    r"|(?:remove|neutralize|heal|any magical healing|break enchantment)\b[^.;]* (?:removes|ends|halts|cures)\b[^.;]*"
)


def without_mentions(sentence: str) -> str:
    """`sentence` is `named`."""
    return "" if _LIMIT.fullmatch(sentence.rstrip(".")) else _MENTIONS.sub("~", _OPENS.sub("~", sentence))
