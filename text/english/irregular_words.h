#pragma once

#include <string_view>

// The English words that the rules of inflection.cpp would get wrong. Commas part the entries.
namespace kgtrain::irregular {

// A verb, then its past and participle in each spelling.
inline constexpr std::string_view kVerbs =
    "arise arose arisen, awake awoke awoken, babysit babysat, bear bore borne born, beat beaten, "
    "become became, begin began begun, behold beheld, bend bent, bet, bid, bind bound, bite bit bitten, "
    "bleed bled, blow blew blown, break broke broken, breastfeed breastfed, breed bred, bring brought, "
    "broadcast, build built, burn burned burnt, burst, buy bought, cast, catch caught, choose chose chosen, "
    "cling clung, come came, cost, creep crept, cut, deal dealt, dig dug, dive dived dove, do did done, "
    "draw drew drawn, dream dreamed dreamt, drink drank drunk, drive drove driven, dwell dwelled dwelt, "
    "eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, fling flung, "
    "fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven, "
    "forsake forsook forsaken, freeze froze frozen, get got gotten, give gave given, go went gone, "
    "grind ground, grow grew grown, hang hung hanged, hear heard, hide hid hidden, hit, hold held, hurt, "
    "keep kept, kneel knelt kneeled, know knew known, lay laid, lead led, leap leaped leapt, "
    "learn learned learnt, leave left, lend lent, let, lie lay lain lied, light lit lighted, lose lost, "
    "make made, mean meant, meet met, mow mowed mown, pay paid, plead pleaded pled, prove proved proven, "
    "put, quit, read, relay relayed, rid, ride rode ridden, ring rang rung, rise rose risen, run ran, "
    "saw sawed sawn, say said, see saw seen, seek sought, sell sold, send sent, set, sew sewed sewn, "
    "shake shook shaken, shave shaved shaven, shear sheared shorn, shed, shine shone shined, shoot shot, "
    "show showed shown, shrink shrank shrunk, shut, sing sang sung, sink sank sunk, sit sat, "
    "slay slew slain, sleep slept, slide slid, sling slung, slit, smell smelled smelt, sneak sneaked snuck, "
    "sow sowed sown, speak spoke spoken, speed sped, spell spelled spelt, spend spent, spill spilled spilt, "
    "spin spun, spit spat, split, spoil spoiled spoilt, spread, spring sprang sprung, stand stood, "
    "steal stole stolen, stick stuck, sting stung, stink stank stunk, strew strewed strewn, stride strode, "
    "strike struck, string strung, strive strove striven, swear swore sworn, sweep swept, "
    "swell swelled swollen, swim swam swum, swing swung, take took taken, teach taught, tear tore torn, "
    "tell told, think thought, throw threw thrown, thrust, tread trod trodden, wake woke woken, "
    "wear wore worn, weave wove woven weaved, weep wept, win won, wind wound, wring wrung, "
    "write wrote written";

// These keep an irregular verb irregular, as in "overtake".
inline constexpr std::string_view kVerbPrefixes = "fore, mis, out, over, pre, re, un, under, up, with";

// A word, then all of its other forms.
inline constexpr std::string_view kWholeWords =
    "be am is are was were been being, have has had having, age ages aged aging ageing, "
    "bus buses busses bused busing, dye dyes dyed dyeing, eye eyes eyed eyeing, gas gases gassed gassing, "
    "quiz quizzes quizzed quizzing, singe singes singed singeing, "
    // Their regular verb forms are other words', as "feed" and "clothing" are.
    "bee bees, breath breaths, cloth cloths, even evens evened, fee fees, new, sky skies, suite suites, "
    "wee, "
    // Plurals that are not regular.
    "aircraft, alga algae, analysis analyses, antenna antennas antennae, axis axes, bacterium bacteria, "
    "basis bases, bison, cactus cacti cactuses, calf calves, cattle, child children, crisis crises, "
    "criterion criteria, deer, die dies died dying, elf elves, foot feet, fungus fungi, goose geese, "
    "grandchild grandchildren, half halves, hoof hooves hoofs, housewife housewives, "
    "hypothesis hypotheses, index indexes indices indexed indexing, knife knives, larva larvae, "
    "leaf leaves, lens lenses, life lives, loaf loaves, louse lice, man men mans manned manning, "
    "matrix matrices, medium media mediums, midwife midwives, moose, mouse mice, nucleus nuclei, "
    "oasis oases, ox oxen, people peoples, person persons, phenomenon phenomena, radius radii, "
    "scarf scarves scarfs, self selves, sheaf sheaves, sheep, shelf shelves, bookshelf bookshelves, "
    "spacecraft, stimulus stimuli, thesis theses, thief thieves, tooth teeth, vertebra vertebrae, "
    "wharf wharves wharfs, wife wives, wolf wolves, werewolf werewolves, "
    "buffalo buffaloes buffalos, domino dominoes, flamingo flamingos flamingoes, hero heroes, "
    "superhero superheroes, mango mangoes mangos, mosquito mosquitoes mosquitos, potato potatoes, "
    "tomato tomatoes, tornado tornadoes, volcano volcanoes volcanos, echo echoes echoed echoing, "
    "torpedo torpedoes torpedoed torpedoing, veto vetoes vetoed vetoing, "
    "epoch epochs, monarch monarchs, stomach stomachs, tech techs, "
    "caiman caimans, german germans, human humans, ottoman ottomans, roman romans, shaman shamans, "
    "talisman talismans";

// Words of several syllables that double their last letter before -ed and -ing.
inline constexpr std::string_view kDoubling =
    "abet, acquit, admit, allot, babysit, backflip, begin, bobsled, commit, compel, concur, confer, control, "
    "defer, deter, embed, emit, equip, excel, expel, forbid, forget, format, handicap, incur, infer, "
    "input, kidnap, occur, omit, outfit, overlap, patrol, permit, prefer, program, propel, rebel, recur, "
    "refer, regret, repel, submit, transfer, transmit, unclog, unplug, unwrap, unzip, worship, zigzag";

// A phrase that ends in one of these is inflected only at its start.
inline constexpr std::string_view kParticles =
    "about, across, along, apart, around, at, away, back, by, down, for, from, in, into, of, off, on, out, "
    "over, through, to, together, up, with";

}  // namespace kgtrain::irregular
