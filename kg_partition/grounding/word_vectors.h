#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// Words' vectors, scaled to unit length. A default one is empty.
class WordVectors {
 public:
  // GloVe's text format, word2vec's, a table or JSON Lines. Of words that differ in case, the first counts.
  // Numberbatch's /c/en/bee is bee, and is left out if `language` is given and is another.
  static WordVectors read_text(const std::filesystem::path& file, const std::string& language = "");

  static WordVectors load(const TensorFileReader& file);
  // What load() reads, by its name in the file: the words [bytes] and their vectors [words, width].
  std::map<std::string, Tensor> tensors() const;

  bool empty() const { return rows_.empty(); }
  std::int64_t width() const { return width_; }
  // The term's own vector, or else the mean over the term's words, in which a missing word is zero; empty if
  // all are missing. So the dot product of two terms' vectors is the mean cosine between their words.
  std::vector<float> of_term(std::string_view term) const;

 private:
  std::int64_t width_ = 0;
  std::unordered_map<std::string, std::int64_t> rows_;
  std::vector<float> values_;
};

}  // namespace kgtrain
