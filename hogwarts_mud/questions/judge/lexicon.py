"""What the judge knows of English. Words are in lower case, without apostrophes."""

import re
from importlib.resources import files
from itertools import islice


def _commonest(count: int) -> frozenset[str]:
    dictionary = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    with dictionary.open(encoding="utf-8") as rows:
        return frozenset(row.partition(" ")[0] for row in islice(rows, count))


# Tells a real word from a slip, so that "noodles" is not taken for "needles".
COMMON_WORDS = _commonest(30_000)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


# They say nothing of the answer, in a key or in what is typed.
FILLER = _words("""
    a an the some his her hers its their my your our one ones this these those it he she they him
    them i im id you we is are was were be been am has had have does did do hes shes theyre thats
    itd would will can could must might should gets got get answer think thought believe reckon
    guess say said suppose probably maybe perhaps possibly definitely surely obviously certainly
    clearly actually really just only simply quite very pretty sure course um umm uh uhh er erm hmm
    hm oh ah ooh well ok okay yes yeah yep lol haha duh easy right final please like so then there
    both all about around roughly approximately exactly precisely called named known name
    kind sort type something thing guy mate bro bloke dude fellow number himself herself itself own
    imo iirc tbh ofc either again also too go going gonna ill gotta remember recall mostly alas
    obvs def prob probs lemme let me see wait ha yay hey hi sorry honestly basically literally
    theres heres thered wed weve youd theyd whos kinda sorta mean least thinks
    seems sounds feel bet lock put pick choose ive youre whats hmmm ummm uhm anyway ish
""")
# After one of these, more words are detail and not another guess.
LINKS = _words("""
    of in on at to from by for with into onto as near who whom whose which that when where while
    because since aka ie during using via per formerly previously originally featuring
""")
AND = _words("and , ; + n plus")
OR = _words("or / vs versus")
SMALL_WORDS = FILLER | LINKS | AND | OR | {"but"}
NOT = _words("""
    not no never neither nor none isnt wasnt arent werent aint doesnt didnt dont cant cannot
    couldnt wouldnt wont hasnt hadnt havent mustnt shouldnt except without besides
""")
# These reject a guess ("not the stamp"), unless they go with a verb ("does not have").
REJECTIONS = _words("not isnt wasnt arent werent aint neither nor except besides")
AUXILIARIES = _words("do does did can could will would has have had must may should")
LACKS = _words("missing lack lacks lacking lacked absent unable")
# A question with one of these may be answered with "there is no ...".
ABSENCE = (NOT - {"no", "except", "besides"}) | LACKS
ABSENCE |= _words("forget forgets forgot forgotten omit omits omitted banned forbidden")
# Hedges with a NOT or an OR in them, which neither deny nor list.
HEDGES = re.compile(
    r"\b(?:i ?a?m )?not (?:100 |really |quite |too |totally |entirely )?(?:sure|certain)\b(?: but)?"
    r"|\b(?:i )?(?:dont know|dunno|idk|no idea|no clue|cant remember)\W*(?:but|maybe)\b"
    r"|\bif i ?a?m not (?:mistaken|wrong)\b|\b(?:is|was)(?:nt| not) (?:it|he|she|that)\b"
    r"|\bor (?:so|something|other|whatever|thereabouts|similar)\b(?: like that)?"
    r"|\bno doubt\b|\bnone other than\b|\bno\b\W*wait\b|\bno\.? ?(?=\d)"
)
DENIALS = re.compile(
    r"\b(?:any|every)(?:thing|one|body|where) but\b|\b(?:other|rather) than\b|\binstead of\b"
)
# They join the question's words to the answer, when that is given as a sentence.
VERBS = _words("""
    located situated found based held born refers referred means stands comes came belongs lies
    flows began grew wrote written sang sung drew built led became ran flew fought sold taught
    made make use uses used turn become becomes take takes give gives plays wear wears eat eats keep
    keeps find finds win wins won says tell tells send sends went likes loves enjoys supports lives
    works teaches studies wants sees buys sells flies rides owns gave took hid saw
""")

# An "or" is part of the answer where one of these is asked for, unless ANY_ONE will do.
TITLED_THINGS = _words("""
    song film movie book novel play album band group duo show program series game title phrase
    saying motto slogan line quote hit single say shout cry catchphrase expression response
""")
ANY_ONE = _words("either any")
BOUNDS = _words(
    "more less fewer over under above below higher lower older younger so later earlier"
)

# They change the meaning of the letter or number beside them.
_OPERATORS = _words("< > ≤ ≥ ≠ ± √ ^ ∞ ‰")
SIGNS = _OPERATORS | _words("positive negative sharp flat major minor plusplus squared cubed")
SYMBOLS = _OPERATORS | _words(", ; / + ° £ $ € ¥ ₹")
UNITS = _words("""
    celsius fahrenheit kelvin mile kilometer meter centimeter millimeter inch foot yard acre
    hectare gram kilogram milligram ton ounce pound stone liter milliliter pint gallon mph kph knot
    second minute hour day week month year decade century pence dollar euro cent yen rupee percent
    volt watt kilowatt amp joule calorie hertz khz mhz ghz bit byte kilobyte megabyte gigabyte
""")
UNITS = frozenset(unit.removesuffix("s") for unit in UNITS)  # as `singular` leaves "celsius"
# Units only when they follow a number.
UNIT_LETTERS = {"c": "celsius", "f": "fahrenheit", "m": "meter", "g": "gram", "l": "liter"}
UNIT_LETTERS |= {"h": "hour", "k": "kelvin", "v": "volt", "w": "watt"}

HIS_TITLES = _words("mr sir lord uncle king prince master")
HER_TITLES = _words("mrs ms miss madam lady aunt queen princess dame")
ELDERS = _words("mrs aunt uncle")  # with a surname, they name someone other than its child
TITLES = HIS_TITLES | HER_TITLES
TITLES |= _words("""
    professor doctor saint nurse matron captain president general emperor pope headmaster
    headmistress cousin brother sister jr sr colonel major admiral sergeant lieutenant inspector
    reverend count duke tsar pharaoh chancellor senator coach chief hms rms uss
""")

# Before a noun, these never make it another kind of thing.
SIZES = _words("old new big large huge enormous small little tiny long short thick thin tall heavy")
# A key may lose these and still name the same thing.
DISPENSABLE = SIZES | _words("""
    pair piece bag box bottle packet pack set lot bit pile cup slice coin oclock
    bright dark deep pale light
    alley street road drive avenue station ocean sea river lake mount mountain desert island city
    house shop store company class lesson spell charm curse potion year years morning evening
    degree degrees dollar pound percent full section area department canal strait bay gulf valley
    palace cathedral university airport stadium gland muscle bone disease syndrome
    corporation inc ltd limited co jr sr celsius fahrenheit tissue between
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
    zone wing side end top bottom part spot one any other such same thingy stuff item object
    fan fc size model brand variety species breed version edition inside outside back up down out
    system period era age dynasty empire republic province region district borough peninsula range
    theory effect process method principle law test scale project party airline group
    magazine newspaper series musical opera symphony festival award prize castle park
    instrument constellation sharp venue motor brewery racecourse battle raid siege
    french british english american german italian greek russian
""")
# Before a noun, these describe a thing that the noun alone names well enough.
ADJECTIVES = _words("""
    wood wool leather silk velvet stone glass paper plastic rubber iron steel brass copper tin
    flying magic magical enchanted giant fat round square flat hot cold warm fresh dead live empty
    broken dirty shiny furry hairy soft hard plain single secret hidden narrow wide high low
    wild tame male female adult domestic common ordinary normal regular raw ripe human natural
""")
COLOURS = _words("""
    red orange yellow green blue purple violet pink brown black white gray gold silver scarlet
    crimson maroon bronze turquoise blond ginger
""")

ANIMALS = _words("""
    cat dog rat mouse toad frog owl snake pig goat sheep cow horse lion tiger bear wolf fox
    badger eagle raven spider bat rabbit dragon unicorn phoenix troll chicken
""")

_MONTHS = "january february march april may june july august september october november december"
MONTHS = _MONTHS.split()

# Two words of one class cannot both be meant.
EXCLUSIVE = (
    COLOURS - _words("scarlet crimson maroon violet ginger"),
    _words("uncle king aunt queen"),
    _words("north south east west"),
    _words("positive negative"),
    _words("sharp flat"),
    _words("major minor"),
    _words("left right"),
    _words("hot cold"),
    _words("bc ad"),
    _words("morning evening"),
    _words("boy girl"),
    _words("mother father grandmother grandfather"),
    _words("mile kilometer meter centimeter millimeter inch foot yard"),
    _words("gram kilogram milligram"),
    _words("liter milliliter"),
    _words("kilobyte megabyte gigabyte"),
    _words("pence pound dollar euro cent"),
    _words("second minute hour day week month year century"),
    _words("monday tuesday wednesday thursday friday saturday sunday"),
    frozenset(MONTHS),
    _words("spring summer autumn winter"),
    ANIMALS,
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
    tooth teeth; man men; woman women; child children kid kids; goose geese; pence p penny pennies;
    kilometer kilometre km; meter metre; centimeter centimetre cm; mile mi; minute min mins;
    hour hr hrs; january jan; february feb; august aug; september sep sept; october oct;
    november nov; december dec; july jul; noon midday; percent pc; evening afternoon;
    zero nought naught nil; bookshop bookstore; united utd; draught draft; dollar buck bucks $;
    pound quid lb lbs £; bc bce; ad ce; celsius centigrade; picture pic; dormitory dorm;
    corridor hallway; defense defence; jail gaol; crash wreck; eggplant aubergine;
    zucchini courgette; elevator lift; flashlight torch; aluminum aluminium; euro €; yen ¥; rupee ₹;
    degrees °; millimeter millimetre mm; gram gramme; milligram mg; kilogram kilo kg kgs;
    liter litre; milliliter millilitre ml; ounce oz; ton tonne; hertz hz; kilobyte kb; megabyte mb;
    gigabyte gb; kilowatt kw; jr jnr junior; sr snr; cat kitty kitten pussycat moggy;
    dog doggy doggie puppy pooch; rabbit bunny; pig piggy piglet; frog froggy; horse horsey;
    bird birdy; celebrity celeb; hippopotamus hippo; rhinoceros rhino; alligator gator;
    refrigerator fridge; mathematics math maths; laboratory lab; influenza flu; examination exam;
    advertisement advert; gymnasium gym; microphone mic; limousine limo; saxophone sax;
    veterinarian vet; referee ref; goalkeeper goalie; umbrella brolly; vitamin vit;
    netherlands holland; uk britain; chocolate choc; chemistry chem; biology bio; dinosaur dino;
    university uni; boulevard blvd; avenue ave; road rd; fungus fungi; cactus cacti;
    bacteria bacterium; nucleus nuclei; larva larvae; ox oxen; louse lice; knife knives; wife wives;
    sulfur sulphur; make makes produce produces create creates; turn turns change changes;
    chimpanzee chimp; kangaroo roo; crocodile croc; budgerigar budgie;
    stroller pushchair buggy; diaper nappy; gasoline petrol
"""
SYNONYMS = {first: rest for first, *rest in map(str.split, _SAME.split(";"))}
SAME_AS = {word: first for first, rest in SYNONYMS.items() for word in rest}

_NICKNAMES = """
    william bill billy; robert bob bobby; richard dick rick; james jim jimmy; john jack johnny;
    edward ted eddie; margaret maggie peggy; elizabeth liz betty beth; anthony tony; joseph joe;
    michael mike mick; charles charlie chuck; henry harry hank; thomas tom tommy; andrew andy;
    catherine katherine kate; stephen steven steve; lawrence laurence larry; francis frank
"""
NICKNAMES = [_words(names) for names in _NICKNAMES.split(";")]

_NATIONS = """
    france french; spain spanish; poland polish; denmark danish; sweden swedish; finland finnish;
    norway norwegian; netherlands dutch; belgium belgian; switzerland swiss; germany german;
    italy italian; greece greek; portugal portuguese; hungary hungarian; turkey turkish;
    ireland irish; scotland scottish; wales welsh; england english; uk british; china chinese;
    japan japanese; canada canadian; mexico mexican; egypt egyptian; brazil brazilian;
    usa american america
"""
NATIONS = [_words(names) for names in _NATIONS.split(";")]

# Each names another thing than its last word does, though its first word seems only to describe.
COMPOUNDS = _phrases("""
    guinea pig, sea lion, sea horse, sea cow, sea cucumber, sea dragon, mountain lion, hot dog,
    prairie dog, corn dog, flying fox, flying fish, flying saucer, red panda, red herring,
    teddy bear, koala bear, water bear, killer whale, komodo dragon, bearded dragon, rocking horse,
    clothes horse, hobby horse,
    sweet potato, peanut butter, ice cream, dry ice, french horn, french toast,
    french fry, fools gold, black hole, black widow, white dwarf, red dwarf, shooting star,
    table tennis, ice hockey, water polo, root beer, ginger beer, ginger ale,
    christmas tree, family tree, cotton candy, great grandfather, great grandmother,
    great aunt, great uncle, step mother, step father, god father, god mother, vice president,
    half brother, half sister, big apple, light year, star fish, jelly fish, silver fish,
    dragon fly, butter fly, fire fly, lady bird, pine apple, egg plant, spider monkey, spider crab,
    tiger shark, tiger lily, elephant seal, cat fish, lion fish, dog fish, horse fly, pig iron,
    spider plant, snake plant, rubber plant, paper tiger, wolf fish, sword fish, lady bug,
    adams apple
""")
# Before a name these make another name: "New York", "West Virginia".
NAME_PREFIXES = _words("new north south east west northern southern eastern western")

LARGE_FAMILIES = _words("weasley dursley")  # the surname alone is nobody in particular

# A question with one of these asks for someone, and one of their names is enough.
PEOPLE = _words("""
    who whom whose person man woman boy girl student pupil teacher professor wizard witch ghost
    friend character classmate prefect captain player author writer poet artist painter composer
    singer musician actor actress director scientist physicist chemist inventor explorer leader
    president minister philosopher athlete sprinter boxer driver alchemist caretaker headmaster
    cat dog owl rat toad pet dragon goblin centaur
    king queen monarch emperor ruler politician statesman comedian novelist playwright dramatist
    sculptor architect designer engineer mathematician astronomer astronaut biologist economist
    footballer cricketer golfer jockey cyclist manager presenter conductor guitarist drummer
    detective villain hero heroine outlaw journalist photographer businessman chef
    owner maker founder son daughter brother sister cousin uncle aunt wife husband mother father
""")

# Regions that may follow a place's name.
STATES = _phrases("""
    alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware, florida,
    georgia, hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maine, maryland,
    massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada,
    new hampshire, new jersey, new mexico, new york, north carolina, north dakota, ohio, oklahoma,
    oregon, pennsylvania, rhode island, south carolina, south dakota, tennessee, texas, utah,
    vermont, virginia, washington, west virginia, wisconsin, wyoming, ontario, quebec, alberta,
    british columbia, manitoba, nova scotia, new south wales, queensland, tasmania
""")
COUNTRIES = _phrases("""
    afghanistan, algeria, argentina, australia, austria, bangladesh, belgium, bolivia, brazil,
    britain, bulgaria, cambodia, canada, chile, china, colombia, croatia, cuba, cyprus,
    czech republic, denmark, ecuador, egypt, england, ethiopia, finland, france, germany, ghana,
    greece, hungary, iceland, india, indonesia, iran, iraq, ireland, israel, italy, jamaica, japan,
    jordan, kenya, lebanon, libya, malaysia, mexico, morocco, nepal, netherlands, new zealand,
    nigeria, northern ireland, norway, pakistan, peru, philippines, poland, portugal, romania,
    russia, saudi arabia, scotland, serbia, south africa, south korea, spain, sri lanka, sweden,
    switzerland, syria, taiwan, tanzania, thailand, tunisia, turkey, uganda, uk, ukraine,
    united kingdom, united states, uruguay, usa, venezuela, vietnam, wales, zimbabwe
""")
