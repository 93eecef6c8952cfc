#include "tests/support/input_files.h"
#include "text/corpus/leak_guard.h"
#include "text/corpus/paragraphs.h"
#include "text/english/function_words.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;

TEST(Segments, SplitsSentencesAndWords) {
  EXPECT_THAT(sentences_of("Mr. Gray waves. \"Is it late?\" It is 3.5 km away"),
              ElementsAre("Mr. Gray waves.", "\"Is it late?\"", "It is 3.5 km away"));
  EXPECT_THAT(words_of("The dog’s T-shirt won't fit.ÉLAN, too!"),
              ElementsAre("the", "dog", "'s", "t", "shirt", "won't", "fit", "élan", "too"));
}

TEST(Segments, AddsOnlyTheCapitalAndFullStopThatAreMissing) {
  for (const auto& [given, expected] :
       {std::pair("a dog runs", "A dog runs."), std::pair("a dog runs .", "A dog runs."),
        std::pair("Is it?", "Is it?"), std::pair("iPhones ring", "iPhones ring."),
        std::pair("он спит", "Он спит."), std::pair("He said \"go.\"", "He said \"go.\""),
        std::pair("a sign (old)", "A sign (old)."), std::pair("犬が走る。", "犬が走る。")})
    EXPECT_EQ(punctuated(given), expected);
}

TEST(FunctionWords, AreFoundThroughoutTheList) {
  for (const char* word : {"'s", "a", "herself", "others", "towards", "your"})
    EXPECT_TRUE(is_function_word(word)) << word;
  EXPECT_FALSE(is_function_word("can"));
}

TEST(LeakGuard, KnowsEachSentenceOfAReferenceAndEachFormOfAConcept) {
  LeakGuard guard;
  guard.add_reference("It rains. The dog hides!");
  guard.add_set({"throw", "honey_bee"});
  EXPECT_TRUE(guard.equals_reference(words_of("the dog, hides")));
  EXPECT_FALSE(guard.equals_reference(words_of("The dog hides now.")));
  EXPECT_TRUE(guard.holds_set(words_of("Honey-bees were thrown.")));
  EXPECT_FALSE(guard.holds_set(words_of("Honey was thrown at bees.")));
}

class Paragraphs : public InputFiles {
 protected:
  static std::vector<std::string> read(const std::filesystem::path& path,
                                       LineEnds ends = LineEnds::kChecked) {
    std::vector<std::string> all;
    for_each_paragraph(path, ends, [&](std::string_view text) { all.emplace_back(text); });
    return all;
  }
};

TEST_F(Paragraphs, WrappedLinesAreJoinedOnlyIfTheUserSaysSo) {
  const std::filesystem::path file =
      write("prose", "Bees fly to\r\nthe hive. It\r\nis warm.\r\n\r\nThey rest.");
  EXPECT_INPUT_ERROR(read(file), "prose:2: this line seems to continue the one before it");
  EXPECT_THAT(read(file, LineEnds::kWrapped), ElementsAre("Bees fly to the hive. It is warm.", "They rest."));
  EXPECT_EQ(read(file, LineEnds::kParagraphs).size(), 4);
}

TEST_F(Paragraphs, AFolderIsReadInOrderWithoutHiddenFiles) {
  write("all/b/1.txt", "Two  words\n");
  write("all/a.txt", "One\n\n");
  write("all/.hidden", "No\n");
  EXPECT_THAT(read(folder / "all"), ElementsAre("One", "Two words"));
}

TEST_F(Paragraphs, OtherFormatsAreRefused) {
  EXPECT_INPUT_ERROR(read(write("a.txt", "\n{\"text\": \"Bees fly.\"}\n")), "a.txt:2: this looks like JSON");
  EXPECT_INPUT_ERROR(read(write("b", "<html>Bees fly.</html>")), "or markup");
  EXPECT_INPUT_ERROR(read(write("c.CSV", "id,text\n1,Bees fly.\n")), "a table");
}

}  // namespace
}  // namespace kgtrain
