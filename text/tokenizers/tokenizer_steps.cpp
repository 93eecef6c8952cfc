#include "text/tokenizers/tokenizer_steps.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "text/unicode.h"

namespace kgtrain {
namespace {

// A regular expression's \w.
bool is_word_character(const Character& character) {
  const auto code = static_cast<UChar32>(character.code);
  return u_isUAlphabetic(code) || u_hasBinaryProperty(code, UCHAR_JOIN_CONTROL) ||
         (U_GET_GC_MASK(code) & (U_GC_M_MASK | U_GC_ND_MASK | U_GC_PC_MASK)) != 0;
}

// Cuts a text at added tokens: the leftmost first, and of those the longest.
class AddedTokenMatcher {
 public:
  void add(const AddedToken& token) {
    if (token.content.empty()) return;
    std::vector<AddedToken>& alike = by_first_byte_[static_cast<unsigned char>(token.content.front())];
    const auto length = [](const AddedToken& other) { return other.content.size(); };
    alike.insert(std::ranges::upper_bound(alike, length(token), std::greater{}, length), token);
    is_empty_ = false;
  }

  // Appends the tokens' ids, and calls `between` for the text around them.
  template <class Between>
  void split(const TextPiece& piece, TokenIds& ids, const Between& between) const {
    const std::string_view text = piece.text;
    std::size_t done = 0;
    const auto hand_over = [&](std::size_t end) {
      if (end > done) between({std::string(text.substr(done, end - done)), piece.opens_text && done == 0});
    };
    const std::vector<Character> all = is_empty_ ? std::vector<Character>() : characters(text);
    const auto offset = [&](std::size_t at) {
      return at < all.size() ? static_cast<std::size_t>(all[at].bytes.data() - text.data()) : text.size();
    };
    for (std::size_t next = 0; next < all.size();) {
      std::size_t first = next;
      const AddedToken* token = longest_at(text.substr(offset(next++)));
      if (token == nullptr) continue;
      while (offset(next) < offset(first) + token->content.size()) ++next;
      if (token->single_word && ((first > 0 && is_word_character(all[first - 1])) ||
                                 (next < all.size() && is_word_character(all[next])))) {
        continue;
      }
      std::size_t end = next;
      while (token->takes_space_before && offset(first) > done && all[first - 1].is_space()) --first;
      while (token->takes_space_after && end < all.size() && all[end].is_space()) ++end;
      hand_over(offset(first));
      ids.push_back(token->id);
      done = offset(end);
    }
    hand_over(text.size());
  }

 private:
  const AddedToken* longest_at(std::string_view rest) const {
    for (const AddedToken& token : by_first_byte_[static_cast<unsigned char>(rest.front())]) {
      if (rest.starts_with(token.content)) return &token;
    }
    return nullptr;
  }

  std::array<std::vector<AddedToken>, 256> by_first_byte_;  // Longest first.
  bool is_empty_ = true;
};

class SteppedTokenizer final : public Tokenizer {
 public:
  explicit SteppedTokenizer(TokenizerSteps steps) : steps_(std::move(steps)) {
    for (AddedToken token : steps_.added) {
      if (token.normalised) token.content = normalised(token.content);
      (token.normalised ? in_normalised_text_ : in_raw_text_).add(token);
    }
  }

  TokenIds encode(std::string_view text) const override {
    TokenIds ids;
    in_raw_text_.split({std::string(text), true}, ids, [&](const TextPiece& raw) {
      in_normalised_text_.split({normalised(raw.text), raw.opens_text}, ids,
                                [&](const TextPiece& piece) { encode_words(piece, ids); });
    });
    return ids;
  }

  std::string decode(std::span<const std::int64_t> ids) const override {
    std::vector<std::string> tokens;
    for (const std::int64_t id : ids) {
      if (const std::string* token = steps_.tokens->text_of(id)) tokens.push_back(*token);
    }
    std::string text;
    for (const std::string& part : steps_.decoder(std::move(tokens))) text += part;
    return text;
  }

  std::optional<std::int64_t> find(std::string_view token) const override {
    return steps_.tokens->find(token);
  }

  TokenIds opening_tokens() const override { return steps_.opening_tokens; }
  std::int64_t size() const override { return steps_.tokens->size(); }

 private:
  std::string normalised(const std::string& text) const {
    return steps_.normaliser ? steps_.normaliser(text) : text;
  }

  void encode_words(const TextPiece& piece, TokenIds& ids) const {
    if (!steps_.pre_tokenizer) return steps_.model(piece.text, ids);
    std::vector<TextPiece> words;
    steps_.pre_tokenizer(piece, words);
    for (const TextPiece& word : words) steps_.model(word.text, ids);
  }

  TokenizerSteps steps_;
  AddedTokenMatcher in_raw_text_;
  AddedTokenMatcher in_normalised_text_;
};

}  // namespace

std::unique_ptr<Tokenizer> make_tokenizer(TokenizerSteps steps) {
  return std::make_unique<SteppedTokenizer>(std::move(steps));
}

}  // namespace kgtrain
