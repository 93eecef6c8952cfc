#include "text/tokenizers/byte_bpe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <queue>
#include <unordered_map>

#include "base/io/json_input.h"
#include "base/io/text_input.h"
#include "base/io/utf8.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kMaxId = 1 << 24;
constexpr std::array kSpecialTokens{"<s>", "<pad>", "</s>", "<unk>", "<mask>"};
constexpr const char* kRemedy = "use the vocab.json and merges.txt that were published together";

// The vocabulary writes each byte as a visible character: itself if it is one, else the next from U+0100.
std::array<char32_t, 256> visible_characters() {
  std::array<char32_t, 256> visible{};
  char32_t spare = 0x100;
  for (char32_t byte = 0; byte < 256; ++byte) {
    visible[byte] = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte != 0xad) ? byte : spare++;
  }
  return visible;
}

enum class Kind { kLetter, kNumber, kSpace, kOther };

Kind kind_of(const Character& character) {
  if (character.is_letter()) return Kind::kLetter;
  if (character.is_number()) return Kind::kNumber;
  return character.is_space() ? Kind::kSpace : Kind::kOther;
}

// How many characters GPT-2's pattern takes from the start of `rest`, whose bytes are `bytes`:
//   's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
std::size_t word_length(std::span<const Character> rest, std::string_view bytes) {
  if (bytes[0] == '\'') {
    for (const std::string_view ending : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}) {
      if (bytes.starts_with(ending)) return ending.size();
    }
  }
  std::size_t end = rest[0].code == ' ' && rest.size() > 1 ? 1 : 0;
  const Kind kind = kind_of(rest[end]);
  while (end < rest.size() && kind_of(rest[end]) == kind) ++end;
  // The last space of a run is left for the next word.
  return kind == Kind::kSpace && end > 1 && end < rest.size() ? end - 1 : end;
}

class ByteBpe : public Tokenizer {
 public:
  ByteBpe(const std::filesystem::path& vocabulary, const std::filesystem::path& merges) {
    read_vocabulary(vocabulary);
    index_bytes(vocabulary);
    read_merges(merges);
  }

  TokenIds encode(std::string_view text) const override {
    TokenIds ids;
    const std::vector<Character> all = characters(text);
    for (std::span<const Character> rest = all; !rest.empty();) {
      const std::size_t length = word_length(rest, text);
      const std::string_view word(text.begin(), rest[length - 1].bytes.end());
      encode_word(word, ids);
      rest = rest.subspan(length);
      text.remove_prefix(word.size());
    }
    return ids;
  }

  std::string decode(std::span<const std::int64_t> ids) const override {
    std::string bytes;
    for (const std::int64_t id : ids) {
      if (id >= 0 && id < size()) bytes += bytes_of_id_[id];
    }
    // A model can stop in the middle of a character.
    std::string text;
    for (const Character& character : characters(bytes)) append_utf8(text, character.code);
    return text;
  }

  std::optional<std::int64_t> find(std::string_view token) const override {
    const auto entry = ids_.find(std::string(token));
    return entry == ids_.end() ? std::nullopt : std::optional<std::int64_t>(entry->second);
  }

  std::int64_t size() const override { return std::ssize(bytes_of_id_); }

 private:
  struct Merge {
    int rank;
    int result;
  };

  static std::int64_t pair_key(std::int64_t left, std::int64_t right) { return left * kMaxId + right; }

  void read_vocabulary(const std::filesystem::path& file) {
    const nlohmann::json vocabulary = read_json_object(file);
    for (const auto& [token, id] : vocabulary.items()) {
      if (!id.is_number_unsigned() || id >= kMaxId) {
        throw InputError({{file}, fmt::format("the id of '{}' is not in 0..{}", token, kMaxId - 1), kRemedy});
      }
      ids_.emplace(token, id.get<int>());
      bytes_of_id_.resize(std::max(bytes_of_id_.size(), id.get<std::size_t>() + 1));
    }
  }

  void index_bytes(const std::filesystem::path& file) {
    const std::array<char32_t, 256> visible = visible_characters();
    std::unordered_map<char32_t, char> byte_of_character;
    for (int byte = 0; byte < 256; ++byte) {
      std::string token;
      append_utf8(token, visible[byte]);
      if (!ids_.contains(token))
        throw InputError({{file}, fmt::format("no token for byte {}", byte), kRemedy});
      id_of_byte_[byte] = ids_.at(token);
      byte_of_character[visible[byte]] = static_cast<char>(byte);
    }
    for (const auto& [token, id] : ids_) {
      if (std::ranges::find(kSpecialTokens, token) != kSpecialTokens.end()) continue;
      for (const Character& character : characters(token)) {
        const auto byte = byte_of_character.find(character.code);
        bytes_of_id_[id] +=
            byte != byte_of_character.end() ? std::string_view(&byte->second, 1) : character.bytes;
      }
    }
  }

  void read_merges(const std::filesystem::path& file) {
    LineReader lines(file);
    for (std::string line; lines.next(line);) {
      if (line.empty() || (lines.location().line == 1 && line.starts_with("#version"))) continue;
      const std::vector<std::string_view> parts = split_words(line);
      if (parts.size() != 2) throw InputError({lines.location(), "a merge needs two tokens", kRemedy});
      const auto left = ids_.find(std::string(parts[0]));
      const auto right = ids_.find(std::string(parts[1]));
      const auto result = ids_.find(std::string(parts[0]).append(parts[1]));
      if (left == ids_.end() || right == ids_.end() || result == ids_.end()) {
        throw InputError({lines.location(), "this merge's tokens are not in the vocabulary", kRemedy});
      }
      merges_.emplace(pair_key(left->second, right->second),
                      Merge{static_cast<int>(lines.location().line), result->second});
    }
  }

  // Applies the merge of lowest rank, leftmost first, until none is left. The heap keeps a very long word
  // from taking quadratic time.
  void encode_word(std::string_view word, TokenIds& ids) const {
    struct Symbol {
      int id;  // -1 once merged into the symbol before.
      int previous;
      int next;
    };
    struct Candidate {
      int rank;
      int position;
      int left;
      int right;
      int result;
      auto operator<=>(const Candidate&) const = default;
    };
    const int end = static_cast<int>(word.size());
    std::vector<Symbol> symbols(end);
    for (int at = 0; at < end; ++at) {
      symbols[at] = {id_of_byte_[static_cast<unsigned char>(word[at])], at - 1, at + 1};
    }
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    const auto consider = [&](int at) {
      if (at < 0 || symbols[at].next == end) return;
      const int left = symbols[at].id;
      const int right = symbols[symbols[at].next].id;
      const auto merge = merges_.find(pair_key(left, right));
      if (merge != merges_.end())
        candidates.push({merge->second.rank, at, left, right, merge->second.result});
    };
    for (int at = 0; at < end; ++at) consider(at);
    while (!candidates.empty()) {
      const Candidate best = candidates.top();
      candidates.pop();
      Symbol& left = symbols[best.position];
      if (left.id != best.left || left.next == end || symbols[left.next].id != best.right) continue;
      Symbol& right = symbols[left.next];
      right.id = -1;
      left.id = best.result;
      left.next = right.next;
      if (left.next != end) symbols[left.next].previous = best.position;
      consider(left.previous);
      consider(best.position);
    }
    for (int at = 0; at < end; at = symbols[at].next) ids.push_back(symbols[at].id);
  }

  std::unordered_map<std::string, int> ids_;
  std::vector<std::string> bytes_of_id_;  // Empty for special tokens.
  std::array<int, 256> id_of_byte_{};
  std::unordered_map<std::int64_t, Merge> merges_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_byte_bpe(const std::filesystem::path& vocabulary,
                                         const std::filesystem::path& merges) {
  return std::make_unique<ByteBpe>(vocabulary, merges);
}

}  // namespace kgtrain
