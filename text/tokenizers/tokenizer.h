#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kgtrain {

using TokenIds = std::vector<std::int64_t>;

class Tokenizer {
 public:
  virtual ~Tokenizer() = default;

  // Adds no start or end token. A user's text stays text: "</s>" in it is not the end token.
  virtual TokenIds encode(std::string_view text) const = 0;
  // Leaves out special tokens, and ids beyond the vocabulary (embeddings can have spare rows).
  virtual std::string decode(std::span<const std::int64_t> ids) const = 0;

  // What tokenizer.json puts before every text, such as Llama 3's <|begin_of_text|>.
  virtual TokenIds opening_tokens() const = 0;

  // The id of a vocabulary entry such as "<mask>".
  virtual std::optional<std::int64_t> find(std::string_view token) const = 0;
  // One more than the highest id.
  virtual std::int64_t size() const = 0;
};

// The tokenizer of a model's folder: its tokenizer.json, or else T5's spiece.model, or else BART's vocab.json
// and merges.txt, with the added tokens that are listed beside them.
std::unique_ptr<Tokenizer> load_tokenizer(const std::filesystem::path& folder);

// The files that load_tokenizer reads there, for copying.
std::vector<std::filesystem::path> tokenizer_files(const std::filesystem::path& folder);

// Those in `folder` that the tokenizer of `source` lacks. They would be read with a copy of it, or in its
// place.
std::vector<std::filesystem::path> other_tokenizer_files(const std::filesystem::path& folder,
                                                         const std::filesystem::path& source);

}  // namespace kgtrain
