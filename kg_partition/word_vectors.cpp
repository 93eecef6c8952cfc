#include "kg_partition/word_vectors.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "base/text_input.h"
#include "cluster/activity.h"
#include "kg_partition/terms.h"

namespace kgtrain {
namespace {

constexpr const char* kRemedy = "each line is a word and its numbers, separated by spaces";

bool is_word2vec_header(const std::vector<std::string_view>& fields) {
  return fields.size() == 2 && std::ranges::all_of(fields, [](std::string_view field) {
           return field.find_first_not_of("0123456789") == std::string_view::npos;
         });
}

std::vector<float> parse_unit_vector(std::span<const std::string_view> fields, const LineReader& lines) {
  std::vector<float> values;
  double squares = 0;
  for (const std::string_view field : fields) {
    const std::optional<float> value = parse_number(field);
    if (!value) throw InputError({lines.location(), fmt::format("'{}' is not a number", field), kRemedy});
    values.push_back(*value);
    squares += static_cast<double>(*value) * *value;
  }
  if (squares == 0) return values;
  for (float& value : values) value = static_cast<float>(value / std::sqrt(squares));
  return values;
}

}  // namespace

WordVectors WordVectors::read_text(const std::filesystem::path& file) {
  WordVectors vectors;
  LineReader lines(file);
  for (std::string line; lines.next(line); note_progress()) {
    const std::vector<std::string_view> fields = pieces_between(line, " \t");
    if (fields.empty() || (vectors.empty() && is_word2vec_header(fields))) continue;
    const std::int64_t numbers = std::ssize(fields) - 1;
    if (vectors.empty()) vectors.width_ = std::max<std::int64_t>(numbers, 1);
    // GloVe's largest release has a few "words" with spaces in them, which no term can match.
    if (numbers > vectors.width_ && !parse_number(fields[1])) continue;
    if (numbers != vectors.width_) {
      throw InputError(
          {lines.location(), fmt::format("expected {} numbers, found {}", vectors.width_, numbers), kRemedy});
    }
    const std::vector<float> unit = parse_unit_vector(std::span(fields).subspan(1), lines);
    if (vectors.rows_.try_emplace(term_of(fields[0]), std::ssize(vectors.rows_)).second) {
      vectors.values_.insert(vectors.values_.end(), unit.begin(), unit.end());
    }
  }
  if (vectors.empty()) throw InputError({{file}, "it holds no word vectors", kRemedy});
  return vectors;
}

WordVectors WordVectors::load(const TensorFileReader& file) {
  WordVectors vectors;
  vectors.width_ = file.shape("word_vectors/values").at(1);
  vectors.values_ = to_vector<float>(file.read("word_vectors/values"));
  for (std::string& word : tensor_to_lines(file.read("word_vectors/words"))) {
    vectors.rows_.try_emplace(std::move(word), std::ssize(vectors.rows_));
  }
  return vectors;
}

std::map<std::string, Tensor> WordVectors::tensors() const {
  std::vector<std::string> words(rows_.size());
  for (const auto& [word, row] : rows_) words[row] = word;
  return {{"word_vectors/words", lines_to_tensor(words)},
          {"word_vectors/values", to_tensor(values_).view({std::ssize(words), width_})}};
}

std::vector<float> WordVectors::of_term(std::string_view term) const {
  const std::vector<std::string_view> words = pieces_between(term, "_");
  std::vector<float> mean;
  for (const std::string_view word : words) {
    const auto found = rows_.find(std::string(word));
    if (found == rows_.end()) continue;
    mean.resize(width_);
    for (std::int64_t index = 0; index < width_; ++index) {
      mean[index] += values_[found->second * width_ + index] / static_cast<float>(words.size());
    }
  }
  return mean;
}

}  // namespace kgtrain
