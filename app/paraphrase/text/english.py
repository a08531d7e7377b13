"""English word lists."""

from paraphrase.text.wordlist import word_set

NEGATIONS = word_set("""
    not n't no never none nobody nothing nowhere neither nor without cannot noone
    dont doesnt didnt isnt arent wasnt werent cant couldnt wont wouldnt shouldnt hasnt havent hadnt
    mustnt neednt aint
""")

FUNCTION_WORDS = word_set("""
    a an the this that these those some any each every such another
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
    myself yourself himself herself itself ourselves themselves
    who whom whose which what when where why how there here
    am is are was were be been being do does did have has had having
    will would shall should can could may might must ca wo sha ai 's 're 've 'll 'd 'm
    of in on at to for from by with about as into onto over under up down out off than through
    during between among upon within per via
    and or but so if then because while although though whether since also too very just please
""")

# A full stop after one of these does not end a sentence.
TITLES = word_set("""
    mr mrs ms dr prof st mt ft sen rep gov gen col lt sgt capt cmdr maj adm rev hon pres supt messrs
    vs v cf e.g i.e approx dept p.s
""")

# A full stop after one of these ends a sentence only before a word that often opens one.
ABBREVIATIONS = word_set("""
    jan feb mar apr jun jul aug sep sept oct nov dec inc corp co ltd bros jr sr ave blvd rd etc al
    fig figs vol pp ph.d calif fla
""")
