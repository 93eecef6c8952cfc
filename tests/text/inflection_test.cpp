#include "text/english/inflection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string forms(std::string_view lemma) { return fmt::to_string(fmt::join(inflected_forms(lemma), ",")); }

TEST(Inflection, SpellsEachWordsForms) {
  for (const std::string expected : {"walk,walks,walked,walking",
                                     "wash,washes,washed,washing",
                                     "carry,carries,carried,carrying",
                                     "play,plays,played,playing",
                                     "dance,dances,danced,dancing",
                                     "tie,ties,tied,tying",
                                     "free,frees,freed,freeing",
                                     "ski,skis,skied,skiing",
                                     "stop,stops,stopped,stopping",
                                     "squat,squats,squatted,squatting",
                                     "mix,mixes,mixed,mixing",
                                     "open,opens,opened,opening",
                                     "admit,admits,admitted,admitting",
                                     "travel,travels,traveled,travelled,traveling,travelling",
                                     "picnic,picnics,picnicked,picnicking",
                                     "run,runs,ran,running",
                                     "cut,cuts,cutting",
                                     "go,goes,went,gone,going",
                                     "undo,undoes,undid,undone,undoing",
                                     "outrun,outruns,outran,outrunning",
                                     "child,children",
                                     "fireman,firemen",
                                     "human,humans",
                                     "sheep",
                                     "jeans",
                                     "building,buildings",
                                     "fee,fees",
                                     "sauté,sautés,sautéed,sautéing",
                                     "犬"})
    EXPECT_EQ(forms(expected.substr(0, expected.find(','))), expected);
}

TEST(Inflection, InflectsOneEndOfAPhrase) {
  EXPECT_EQ(forms("Pick_Up"), "pick up,picks up,picked up,picking up");
  EXPECT_THAT(inflected_forms("ice cream"), testing::Contains("ice creams"));
  EXPECT_THAT(inflected_forms("play guitar"), testing::Contains("playing guitar"));
  EXPECT_THAT(inflected_forms("t-shirt"), testing::Contains("t-shirts"));
}

TEST(Inflection, FindsConceptsAsWholeWords) {
  EXPECT_THAT(missing_concepts("The DOG's owner threw two ice  creams.", {"dog", "throw", "ice_cream"}),
              IsEmpty());
  EXPECT_THAT(missing_concepts("A skier won't scatter cafés", {"ski", "win", "cat", "caf", "café"}),
              ElementsAre("ski", "win", "cat", "caf"));
  EXPECT_THAT(missing_concepts("scatter the cat", {"cat"}), IsEmpty());
  EXPECT_THAT(missing_concepts("", {"cat"}), ElementsAre("cat"));
}

}  // namespace
}  // namespace kgtrain
