#include "inference/search/constrained_beam.h"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "base/keyed_random.h"
#include "text/english/inflection.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kEnd = 2;
constexpr float kNever = -50;

// Draws the chances of a few tokens anew after each text.
struct RandomModel {
  RandomKey seed;
  TokenIds likely;

  float log_probability(std::span<const std::int64_t> text, std::int64_t token) const {
    if (std::ranges::count(likely, token) == 0) return kNever;
    RandomKey key = seed;
    for (const std::int64_t before : text) key = key.with(before);
    return -0.1F - static_cast<float>(key.below(1000, token)) / 300;
  }
};

class Constrained : public testing::Test {
 protected:
  TokenIds tokens_of(const std::vector<std::string>& pieces) const {
    std::set<std::int64_t> tokens{kEnd};
    for (const std::string& piece : pieces) {
      for (const std::int64_t token : tokenizer_->encode(piece)) tokens.insert(token);
    }
    return {tokens.begin(), tokens.end()};
  }

  static Hypotheses search(const RandomModel& model, const RequiredWords& words,
                           const SearchSettings& settings, Pruning pruning = {}) {
    ConstrainedBeam beam(settings, kEnd, kEnd, words, 1, pruning);
    while (!beam.live().empty()) {
      std::vector<Beam::Candidate> candidates;
      for (std::size_t parent = 0; parent < beam.live().size(); ++parent) {
        std::set<std::int64_t> tokens(model.likely.begin(), model.likely.end());
        for (const std::int64_t token : beam.wanted_after(parent)) tokens.insert(token);
        for (const std::int64_t token : tokens)
          candidates.push_back({parent, token, model.log_probability(beam.live()[parent].tokens, token)});
      }
      beam.advance(candidates);
    }
    return beam.finished();
  }

  // The best summed log-probability of a complete text that starts so, found by trying all.
  float best_of_all(const RandomModel& model, TokenIds& text, const std::vector<std::string>& concepts,
                    std::int64_t tokens_left) const {
    float best = -INFINITY;
    if (missing_concepts(tokenizer_->decode(text), concepts).empty())
      best = model.log_probability(text, kEnd);
    for (const std::int64_t token : model.likely) {
      if (token == kEnd || tokens_left == 1) continue;
      const float own = model.log_probability(text, token);
      text.push_back(token);
      best = std::max(best, own + best_of_all(model, text, concepts, tokens_left - 1));
      text.pop_back();
    }
    return best;
  }

  std::unique_ptr<Tokenizer> tokenizer_ = load_tokenizer("samples/models/tiny-bart");
  std::vector<bool> ends_word_ = word_ending_tokens(*tokenizer_, kEnd);
};

TEST_F(Constrained, AWideBeamWithoutPruningFindsTheBestCompleteTextOfAll) {
  const std::vector<std::string> concepts{"dog", "ball"};
  const RequiredWords words(concepts, *tokenizer_, ends_word_);
  const std::int64_t limit = words.at_start().tokens_needed + 3;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const RandomModel model{RandomKey(seed), tokens_of({" dog", " ball", "m", "."})};
    TokenIds start{kEnd};
    EXPECT_NEAR(search(model, words, {.beams = 1000, .length_penalty = 0, .max_tokens = limit}, {0, INFINITY})
                    .front()
                    .score,
                best_of_all(model, start, concepts, limit), 1e-4)
        << "seed " << seed;
  }
}

TEST_F(Constrained, AnIngFormCountsOnlyAfterBe) {
  const auto met = [&](const std::string& lemma, const std::string& text) {
    return RequiredWords({lemma}, *tokenizer_, ends_word_).count_met(tokenizer_->encode(text));
  };
  for (const char* text : {"A swimming pool.", "Swimming pools", "this swimming pool", "he is a swimmer"})
    EXPECT_EQ(met("swim", text), 0) << text;
  for (const char* text : {"He is swimming.", "they were swimming", "he swam", "the swimming man swims"})
    EXPECT_EQ(met("swim", text), 1) << text;
  EXPECT_EQ(met("pick_up", "a man picking up a box"), 0);
  EXPECT_EQ(met("building", "a building"), 1);
  EXPECT_EQ(met("sing", "birds sing"), 1);
}

TEST_F(Constrained, AValueIsNotInflectedNorPartOfALongerNumber) {
  const auto met = [&](const std::string& value, const std::string& text) {
    const std::vector<RequiredWords::Value> values{{{value}}};
    return RequiredWords(values, *tokenizer_, ends_word_).count_met(tokenizer_->encode(text));
  };
  for (const char* text : {"It is 28", "It is 28.", "28, they say", "It is 28. So"})
    EXPECT_EQ(met("28", text), 1) << text;
  for (const char* text : {"It is 28.5", "It is 28,000 m", "It is 128", "It is 280"})
    EXPECT_EQ(met("28", text), 0) << text;
  EXPECT_EQ(met("dog", "two dogs"), 0);
}

TEST_F(Constrained, EveryTextIsCompleteHoweverTightTheLimitAndUnwillingTheModel) {
  const std::vector<std::vector<std::string>> sets{{"ski", "skier", "skiing"},
                                                   {"ice cream", "ice", "cream", "ice cream cone"},
                                                   {"see", "saw", "be"},
                                                   {"café", "zzzzzzzz", "t-shirt", "pick_up"}};
  for (const std::vector<std::string>& concepts : sets) {
    const RequiredWords words(concepts, *tokenizer_, ends_word_);
    for (std::int64_t round = 0; round < 60; ++round) {
      const RandomModel model{RandomKey(round), tokens_of({" the", "m", "s", "er", " ski"})};
      const SearchSettings settings{.beams = 1 + round % 5,
                                    .no_repeat_ngram = round % 3,
                                    .max_tokens = words.at_start().tokens_needed + 1 + round / 15 * 2};
      const Hypotheses found = search(model, words, settings);
      ASSERT_FALSE(found.empty());
      for (const Hypothesis& hypothesis : found) {
        const std::string text = tokenizer_->decode(hypothesis.tokens);
        EXPECT_THAT(missing_concepts(text, concepts), testing::IsEmpty()) << text;
        EXPECT_EQ(hypothesis.tokens.back(), kEnd);
        EXPECT_LE(std::ssize(hypothesis.tokens), settings.max_tokens);
      }
    }
  }
}

}  // namespace
}  // namespace kgtrain
