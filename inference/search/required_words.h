#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "text/tokenizers/tokenizer.h"

namespace kgtrain {

// For each token, whether the word before it is certainly over: "dog" is no dog if "ma" follows.
std::vector<bool> word_ending_tokens(const Tokenizer& tokenizer, std::int64_t end_token);

// The concepts that a text must contain, each in any inflected form, followed token by token.
// An -ing form counts only after a form of "be", where it is surely the verb: "a swimming pool" has no
// "swim". Or else a graph's values, which are not inflected.
class RequiredWords {
 public:
  using Concepts = std::uint64_t;  // A bit for each.

  struct Progress {
    Concepts closed = 0;             // Written, and followed by the end of a word.
    Concepts met = 0;                // Those, and any that the text ends with.
    bool begun = false;              // The text ends with the first tokens of another.
    std::int64_t tokens_needed = 0;  // So many more are enough to meet them all.
  };
  // A token that begins or continues a concept, which then lacks `remaining` more.
  struct Step {
    std::int64_t token = 0;
    Concepts word = 0;
    std::int64_t remaining = 0;
  };

  // The ways to write one value.
  struct Value {
    std::vector<std::string> forms;
  };

  static constexpr int kMost = std::numeric_limits<Concepts>::digits;

  // At most kMost. `ends_word` must outlive this.
  RequiredWords(std::span<const Value> values, const Tokenizer& tokenizer,
                const std::vector<bool>& ends_word);
  RequiredWords(const std::vector<std::string>& concepts, const Tokenizer& tokenizer,
                const std::vector<bool>& ends_word);

  Progress at_start() const { return {.tokens_needed = tokens_to_write(~Concepts{0})}; }
  // `text` is without the tokens that open every output. One of the steps lowers `tokens_needed`, unless that
  // is 0.
  std::vector<Step> steps_after(std::span<const std::int64_t> text, const Progress& progress) const;
  Progress after(const Progress& before, std::span<const Step> steps, std::int64_t token) const;
  int count_met(std::span<const std::int64_t> text) const;
  bool are_values() const { return are_values_; }

 private:
  struct Spelling {
    TokenIds tokens;
    Concepts word = 0;
    bool opens_text = false;  // It has no space before it.
    bool follows_be = false;
  };

  void add_spelling(const Tokenizer& tokenizer, const std::string& text, bool follows_be = false);
  bool ends_with_be(std::span<const std::int64_t> text) const;
  std::int64_t tokens_to_write(Concepts words) const;

  const std::vector<bool>* ends_word_;
  std::vector<Spelling> spellings_;
  std::vector<TokenIds> forms_of_be_;
  bool are_values_ = false;
  TokenIds number_marks_;               // After one, a value is still open: "28." may become "28.5".
  std::vector<std::int64_t> shortest_;  // Of each concept, in a form that may follow any word.
};

}  // namespace kgtrain
