#include "kg_partition/grounding/word_vectors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <optional>

#include "base/log.h"
#include "cluster/activity.h"
#include "kg_partition/grounding/vector_input.h"
#include "kg_partition/terms.h"
#include "shards/checkpoint/string_tensors.h"
#include "text/tables/fields.h"

namespace kgtrain {

namespace {

// Empty if it is ConceptNet's name for a word of another language.
std::optional<std::string_view> word_in(std::string_view name, const std::string& language) {
  const std::size_t slash = name.starts_with("/c/") ? name.find('/', 3) : std::string_view::npos;
  if (slash == std::string_view::npos) return name;
  if (!language.empty() && name.substr(3, slash - 3) != language) return std::nullopt;
  name.remove_prefix(slash + 1);
  return name.substr(0, name.find('/'));
}

}  // namespace

WordVectors WordVectors::read_text(const std::filesystem::path& file, const std::string& language) {
  constexpr std::size_t kShown = 5;
  WordVectors vectors;
  std::int64_t foreign = 0, left_out = 0;
  std::vector<std::string> examples;
  read_vector_rows(file, [&](std::string_view name, std::span<const float> values) {
    note_progress();
    const std::optional<std::string_view> word = word_in(name, language);
    if (!word) {
      ++foreign;
      return;
    }
    const std::string term = term_of(*word);
    if (term.empty() || !vectors.rows_.try_emplace(term, std::ssize(vectors.rows_)).second) {
      ++left_out;
      if (examples.size() < kShown) examples.emplace_back(name);
      return;
    }
    vectors.width_ = std::ssize(values);
    double squares = 0;
    for (const float value : values) squares += static_cast<double>(value) * value;
    const double length = squares > 0 ? std::sqrt(squares) : 1;
    for (const float value : values) vectors.values_.push_back(static_cast<float>(value / length));
  });
  if (vectors.empty() && foreign > 0) {
    throw InputError({{file},
                      fmt::format("none of its words is of the graph's language, '{}'", language),
                      "give vectors of that language, or change the graph stage's `language`"});
  }
  if (vectors.empty())
    throw InputError({{file}, "it holds no word vectors", "write a word and its numbers on each line"});
  log_count(file, foreign, fmt::format("vectors left out for being of another language than '{}'", language));
  if (left_out > 0) {
    log_info(fmt::format(
        "{}: vectors left out because the word is blank or, ignoring case, came before: {} ('{}'{})",
        file.string(), left_out, fmt::join(examples, "', '"),
        left_out > std::ssize(examples) ? ", ..." : ""));
  }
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
  const std::vector<std::string_view> words =
      rows_.contains(std::string(term)) ? std::vector{term} : pieces_between(term, "_");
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
