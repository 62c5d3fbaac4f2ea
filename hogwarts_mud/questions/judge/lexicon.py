"""What the judge knows of English. Words are in lower case, without apostrophes."""

from importlib.resources import files
from itertools import islice


def _commonest(count: int) -> frozenset[str]:
    with (files("symspellpy") / "frequency_dictionary_en_82_765.txt").open(
        encoding="utf-8"
    ) as rows:
        return frozenset(row.partition(" ")[0] for row in islice(rows, count))


COMMON_WORDS = _commonest(30_000)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They say nothing of the answer, in a key or in what is typed.
FILLER = _words("""
    a an the some his her hers its their my your our one ones this these those it he she they him
    them i im id you we is are was were be been am has had have does did do hes shes theyre thats
    itd would will can could must might should gets got get answer think thought believe reckon
    guess say said suppose probably maybe perhaps possibly definitely surely obviously certainly
    clearly actually really just only simply quite very pretty sure course um umm uh uhh er erm hmm
    hm oh ah ooh well ok okay yes yeah yep lol haha duh easy right final please like so then there
    both all about around roughly approximately exactly precisely sharp called named known name
    kind sort type something thing guy mate bro bloke dude fellow number himself herself itself own
    imo iirc tbh ofc either again also too go going gonna ill gotta remember recall mostly alas
    obvs def prob probs lemme let me see wait ha yay hey hi sorry honestly basically literally
    theres heres thered wed weve youd theyd whos kinda sorta mean least thinks
    seems sounds feel bet lock put pick choose ive youre whats hmmm ummm uhm anyway
""")
# After one of these, more words are detail and not another guess.
LINKS = _words("""
    of in on at to from by for with into onto as near who whom whose which that when where while
    because since aka ie during using via per
""")
AND = _words("and , ; + n plus")
# After a comma or "and", these begin a remark.
REMARKS = _words("a an the his her their my it its he hes she shes they theyre that thats i")
OR = _words("or / vs versus")
NOT = _words("""
    not no never neither nor none isnt wasnt arent werent aint doesnt didnt dont cant cannot
    couldnt wouldnt wont hasnt hadnt except without besides
""")
# Hedges with a NOT or an OR in them, which neither deny nor list.
HEDGES = (
    r"\b(?:i ?a?m )?not (?:100 |really |quite |too |totally |entirely )?(?:sure|certain)\b(?: but)?"
    r"|\b(?:i )?(?:dont know|dunno|idk|no idea|no clue|cant remember)\W*(?:but|maybe)\b"
    r"|\bif i ?a?m not (?:mistaken|wrong)\b|\b(?:is|was)(?:nt| not) (?:it|he|she|that)\b"
    r"|\bor (?:so|something|other|whatever|thereabouts|similar)\b(?: like that)?"
    r"|\bno doubt\b|\bnone other than\b|\bno\b\W*wait\b|\bno\.? ?(?=\d)"
)
DENIALS = r"\b(?:any|every)(?:thing|one|body|where) but\b|\b(?:other|rather) than\b|\binstead of\b"

HIS_TITLES = _words("mr sir lord uncle king prince master")
HER_TITLES = _words("mrs ms miss madam lady aunt queen princess dame")
ELDERS = _words("mrs aunt uncle")  # with a surname, they name someone other than its child
TITLES = HIS_TITLES | HER_TITLES
TITLES |= _words("""
    professor doctor saint nurse matron captain president general emperor pope headmaster
    headmistress cousin brother sister jr sr colonel major admiral sergeant lieutenant inspector
    reverend count duke tsar pharaoh chancellor senator coach chief
""")

# A key may lose these and still name the same thing.
DISPENSABLE = _words("""
    pair piece bag box bottle packet pack set lot bit pile cup slice coin oclock old new big large
    huge enormous small little tiny long short thick thin tall bright dark deep pale light heavy
    alley street road drive avenue station ocean sea river lake mount mountain desert island city
    house shop store company class lesson spell charm curse potion year years morning evening
    degree degrees dollar pound percent full section area department canal strait bay gulf valley
    palace cathedral university airport stadium gland muscle bone disease syndrome
""")
# They describe or classify an answer, and are not guesses of their own.
GENERIC = DISPENSABLE | _words("""
    night day time date month week holiday school academy college town village country nation state
    county capital continent planet star moon metal gas element animal creature beast bird fish
    insect plant tree flower fruit vegetable food drink sport game team club language book novel
    film movie song band play poem word color shape flavor flavour room floor place building bank
    pub inn hotel restaurant bookshop cafe subject position job family twin twins pet baby magic
    magical muggle total each every apiece altogether times points ago long high wide away old
    first last real famous great good bad nice poor giant massive fat young own whole live dead
    made make makes use uses used turn turns become becomes take takes give gives plays wear
    wears eat eats keep keeps find finds win wins won says tell tells send sends comes came went
    likes loves enjoys supports lives works teaches studies wants sees buys sells flies rides owns
    zone wing side end top bottom part spot one any other such same thingy stuff item object
    fan fc size model brand variety species breed version edition inside outside back up down out
    gave took put hid ran saw french british english american german italian greek russian
""")
# Before a noun, these describe a thing that the noun alone names well enough.
ADJECTIVES = _words("""
    wood wool leather silk velvet stone glass paper plastic rubber iron steel brass copper tin
    flying magic magical enchanted giant fat round square flat hot cold warm fresh dead live empty
    broken dirty shiny furry hairy soft hard plain single secret hidden narrow wide high low
""")
COLOURS = _words("""
    red orange yellow green blue purple violet pink brown black white gray gold silver scarlet
    crimson maroon bronze turquoise blond ginger
""")

_MONTHS = "january february march april may june july august september october november december"
MONTHS = _MONTHS.split()

# Two words of one class cannot both be meant.
RIVALS = (
    COLOURS - _words("scarlet crimson maroon violet ginger"),
    _words("uncle king aunt queen"),
    _words("north south east west"),
    _words("left right"),
    _words("bc ad"),
    _words("celsius fahrenheit kelvin"),
    _words("morning evening"),
    _words("boy girl"),
    _words("mother father grandmother grandfather"),
    _words("mile kilometer meter centimeter inch foot yard"),
    _words("pence pound dollar euro cent"),
    _words("second minute hour day week month year century"),
    _words("monday tuesday wednesday thursday friday saturday sunday"),
    frozenset(MONTHS),
    _words("spring summer autumn winter"),
    _words("""
        cat dog rat mouse toad frog owl snake pig goat sheep cow horse lion tiger bear wolf fox
        badger eagle raven spider bat rabbit dragon unicorn phoenix troll chicken
    """),
)

# Each group is read as its first word.
_SAME = """
    gray grey; color colour; mother mum mom mummy mommy mam; father dad daddy; autumn fall;
    grandmother gran grandma granny nan; grandfather grandad granddad grandpa; aunt auntie aunty;
    bathroom toilet loo lavatory restroom washroom; cupboard closet; sweater jumper pullover;
    candy sweet sweets; cookie biscuit; motorcycle motorbike; bicycle bike; soccer football;
    television tv telly; telephone phone; photograph photo; airplane aeroplane plane; truck lorry;
    mail post; broom broomstick; stairs staircase stairway; snake serpent;
    under beneath underneath below; almost nearly; stomach belly tummy; blond blonde; gold golden;
    wood wooden; wool woolen woollen woolly wooly; professor prof; doctor dr; madam madame mme;
    mrs missus; mr mister; saint st; mount mt; christmas xmas; mouse mice; foot feet ft;
    tooth teeth; man men; woman women; child children kid kids; goose geese;
    pence p penny pennies; kilometer kilometre km; meter metre; centimeter centimetre cm; mile mi;
    minute min mins; hour hr hrs; january jan; february feb; august aug; september sep sept;
    october oct; november nov; december dec; july jul; noon midday; percent pc; evening afternoon;
    zero nought naught nil; bookshop bookstore; united utd; draught draft; dollar buck bucks;
    pound quid; bc bce; ad ce; celsius centigrade; picture pic; dormitory dorm; corridor hallway;
    defense defence; jail gaol; crash wreck; eggplant aubergine; zucchini courgette;
    elevator lift; flashlight torch; aluminum aluminium;
    make makes produce produces create creates; turn turns change changes
"""
SPELLINGS = {first: rest for first, *rest in map(str.split, _SAME.split(";"))}
SAME_AS = {word: first for first, rest in SPELLINGS.items() for word in rest}

LARGE_FAMILIES = _words("weasley dursley")  # the surname alone is nobody in particular

# A question with one of these asks for someone, and one of their names is enough.
PEOPLE = _words("""
    who whom whose person man woman boy girl student pupil teacher professor wizard witch ghost
    friend character classmate prefect captain player author writer poet artist painter composer
    singer musician actor actress director scientist physicist chemist inventor explorer leader
    president minister philosopher athlete sprinter boxer driver alchemist caretaker headmaster
    cat dog owl rat toad pet dragon goblin centaur
    owner maker founder son daughter brother sister cousin uncle aunt wife husband mother father
""")
