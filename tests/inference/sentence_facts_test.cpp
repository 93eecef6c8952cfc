#include "inference/describe/sentence_facts.h"

#include <gmock/gmock.h>

namespace kgtrain {
namespace {

using testing::ElementsAre;

TEST(TiedSentences, AFactGoesToTheSentenceThatStatesIt) {
  const Triple place{"Alan_B._Miller_Hall", "location", "Virginia"},
      year{"Alan_B._Miller_Hall", "opened", "2009"}, owner{"Ida_Orm", "owns", "Alan_B._Miller_Hall"},
      floors{"Alan_B._Miller_Hall", "floors", "4"};
  const std::vector<TiedSentence> sentences =
      tie_sentences("Alan B. Miller Hall is in Virginia. It opened in 2009, with 12 rooms. Ida Orm owns it.",
                    {owner, year, place, floors});
  ASSERT_EQ(sentences.size(), 3);
  EXPECT_EQ(sentences[0].text, "Alan B. Miller Hall is in Virginia.");
  EXPECT_THAT(sentences[0].facts, ElementsAre(place, floors));
  EXPECT_THAT(sentences[0].missing, ElementsAre("4"));
  EXPECT_THAT(sentences[1].facts, ElementsAre(year));
  EXPECT_THAT(sentences[1].invented, ElementsAre("12"));
  EXPECT_THAT(sentences[2].facts, ElementsAre(owner));
}

TEST(TiedSentences, AnEmptyTextKeepsItsFacts) {
  const std::vector<TiedSentence> sentences = tie_sentences("", {{"A", "p", "B"}});
  ASSERT_EQ(sentences.size(), 1);
  EXPECT_THAT(sentences[0].missing, ElementsAre("A", "B"));
}

}  // namespace
}  // namespace kgtrain
