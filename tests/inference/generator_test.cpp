#include "inference/generator.h"

#include <gmock/gmock.h>

#include "tests/support/world.h"

namespace kgtrain {
namespace {

// An untrained KG-BART, whose texts run to the limit.
class LoadedGenerator : public testing::Test {
 protected:
  std::vector<GeneratedText> texts(const GenerationRequest& request) {
    return generator.generate(std::vector{ConceptSet{.concepts = {"dog", "ball"}}}, request)
        .front()
        .candidates;
  }

  void expect_refused(const GenerationRequest& request, const std::string& words) {
    EXPECT_THAT([&] { texts(request); }, testing::ThrowsMessage<InputError>(testing::EndsWith(words)));
  }

  Generator generator{test_world(), "tests/fixtures/format-1/run/pretrain", {}};
};

TEST_F(LoadedGenerator, EachRequestHasItsOwnSettings) {
  const TokenIds greedy = texts({.beams = 1, .max_tokens = 4}).front().found.tokens;
  const std::vector<GeneratedText> wide = texts({.beams = 3, .max_tokens = 6, .n_best = 3});
  EXPECT_EQ(greedy.size(), 4);
  EXPECT_EQ(wide.size(), 3);
  EXPECT_EQ(wide.front().found.tokens.size(), 6);
  EXPECT_EQ(texts({.beams = 1, .max_tokens = 4}).front().found.tokens, greedy);
}

TEST_F(LoadedGenerator, ChecksARequestAndNamesItsSettingsAsTheCallerDoes) {
  expect_refused({.beams = 2, .n_best = 3}, "2 beams cannot give 3 texts; raise beams");
  expect_refused({.batch_size = 0}, "raise batch_size");
  expect_refused({.order = "random", .name_of = [](const std::string& member) { return "/" + member; }},
                 "leave out /order");
  EXPECT_THROW(generator.generate(std::vector<GraphEntry>(1), {}), InputError);
}

TEST(SearchMemory, ABatchShrinksAsItsSearchGrows) {
  const Architecture model = read_architecture("samples/models/tiny-t5");
  const SearchMemory memory(model, {}, MemoryBudget(test_world(), at::kCPU, 100 << 20));
  const std::vector<Example> inputs(64, {.source = {5, 6, 1}});
  const auto most = [&](const SearchSettings& settings) {
    return memory.most_inputs(settings, inputs, std::identity());
  };
  EXPECT_EQ(most({.beams = 4, .max_tokens = 100}), 64);
  // A token's keys and values take 512 bytes in this model's two layers.
  const std::int64_t fewer = most({.beams = 4, .max_tokens = 4000});
  EXPECT_LE(fewer * 4 * 4000 * 512, 100 << 20);
  EXPECT_GE(fewer, 2);
  EXPECT_THAT([&] { most({.beams = 4, .max_tokens = 60'000}); },
              testing::ThrowsMessage<InputError>(testing::EndsWith("lower max_tokens or beams")));
}

}  // namespace
}  // namespace kgtrain
