#include "kg_partition/grounding/vector_input.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/log.h"
#include "text/tables/fields.h"
#include "text/tables/rows.h"

namespace kgtrain {
namespace {

constexpr const char* kRemedy = "write a word and its numbers on each line";

const Column kVectorWordColumn{"word", {"word", "term", "token", "name"}};
const Column kVectorColumn{"vector", {"vector", "embedding", "values"}};
const TableKind kVectorObjects{.columns = {kVectorWordColumn, kVectorColumn}, .forms = {{"word", "vector"}}};

bool is_number(std::string_view field) { return parse_number(field).has_value(); }

void require_width(std::size_t width, std::size_t found) {
  if (found != width) throw BadLine(fmt::format("expected {} numbers, found {}", width, found), kRemedy);
}

void read_json_lines(SampledFile& file, const UseVector& use) {
  std::size_t width = 0;
  read_rows(file, find_layout(file, kVectorObjects), [&](Row& row) {
    const nlohmann::json numbers = row.record->take(kVectorColumn);
    const auto is_float = [](const nlohmann::json& value) {
      return value.is_number() && std::abs(value.get<double>()) <= std::numeric_limits<float>::max();
    };
    if (!row.record->has(kVectorWordColumn) || !numbers.is_array() || !std::ranges::all_of(numbers, is_float))
      throw BadLine("expected a word and a list of numbers",
                    R"(write {"word": "dog", "vector": [0.1, -0.2]})");
    if (width == 0) width = numbers.size();
    require_width(width, numbers.size());
    use(row.record->take_text(kVectorWordColumn), numbers.get<std::vector<float>>());
  });
}

struct VectorLayout {
  char separator = ' ';
  std::size_t width = 0;
};

// The layout that finds the most numbers in the first lines.
VectorLayout find_vector_layout(const SampledFile& file) {
  VectorLayout best;
  std::size_t most = 0;
  for (const char separator : std::string(kSeparators) + ' ') {
    std::map<std::size_t, std::size_t> numbers_by_width;
    for (const SampledFile::Line& line : file.sample()) {
      const std::vector<std::string> fields = fields_of(line.text, separator);
      if (fields.empty()) continue;
      const std::size_t width =
          std::find_if_not(fields.rbegin(), fields.rend() - 1, is_number) - fields.rbegin();
      const std::size_t numbers = numbers_by_width[width] += width;
      if (numbers > most) best = {separator, width};
      most = std::max(most, numbers);
    }
    // Spaces would find the same numbers, and also one that follows a stray word.
    if (separator == '\t' && most > 1) break;
  }
  return best;
}

// word2vec starts with the number of vectors and their width. Empty for any other line.
std::string count_in(std::string_view line) {
  const Fields fields = pieces_between(line, " \t,;\"");
  const bool is_count_line = fields.size() == 2 &&
                             line.find_first_not_of("0123456789 \t,;\"") == std::string_view::npos &&
                             line.find_first_of("\t,;") != 0;
  return std::string(is_count_line ? fields[0] : "");
}

// A title, or the columns' names, which may be their numbers.
bool is_heading(const Fields& fields) {
  if (fields.size() < 2) return true;
  if (!is_number(fields[1])) return 2 * std::ranges::count_if(fields, is_number) < std::ssize(fields);
  const std::size_t first = fields[1] == "0" ? 0 : 1;
  for (std::size_t index = 1; index < fields.size(); ++index) {
    if (fields[index] != std::to_string(first + index - 1)) return false;
  }
  return fields.size() > 2 && (fields[0].empty() || kVectorWordColumn.is_named(fields[0]));
}

void parse_vector(const Fields& fields, std::size_t width, std::vector<float>& values, const UseVector& use) {
  // Some words have the separator in them, as in GloVe's largest release.
  auto numbers = fields.begin() + 1;
  while (static_cast<std::size_t>(fields.end() - numbers) > width && !is_number(*numbers)) ++numbers;
  require_width(width, fields.end() - numbers);
  values.clear();
  for (const std::string_view field : std::span(numbers, fields.end())) {
    const std::optional<float> value = parse_number(field);
    if (!value) throw BadLine(fmt::format("'{}' is not a number", field), kRemedy);
    values.push_back(*value);
  }
  use(fmt::to_string(fmt::join(fields.begin(), numbers, " ")), values);
}

// Not through read_rows: here `#` and `"` are words, and a file can have millions of lines.
void read_delimited(SampledFile& file, const UseVector& use) {
  const auto [separator, width] = find_vector_layout(file);
  if (width == 0) return;
  std::int64_t vectors = 0, headings = 0;
  bool has_words = false;
  std::string promised;
  Location count_line;
  Fields fields;
  std::vector<float> values;
  for (std::string line; file.next(line);) try {
      if (is_blank_row(line)) continue;
      if (vectors == 0 && !count_in(line).empty()) {
        promised = count_in(line);
        count_line = file.location();
        continue;
      }
      split_row(line, separator, fields);
      while (fields.size() > 1 && fields.back().empty()) fields.pop_back();
      // fastText has a vector for the space.
      if (separator == ' ' && fields.size() == width && line.find_first_of(" \t") == 0 &&
          is_number(fields[0]))
        fields.insert(fields.begin(), "");
      if (vectors == 0 && is_heading(fields)) {
        ++headings;
      } else {
        parse_vector(fields, width, values, use);
        ++vectors;
        has_words = has_words || !is_number(fields[0]) || fields[0].find('.') == std::string_view::npos;
      }
    } catch (const BadLine& problem) {
      throw InputError({file.location(), problem.what()});
    }
  if (vectors > 0 && !has_words) throw InputError({{file.location().file}, "it has only numbers", kRemedy});
  if (!promised.empty() && promised != std::to_string(vectors)) {
    throw InputError({count_line,
                      fmt::format("this line counts {} vectors, but there are {}", promised, vectors),
                      "copy the file again if it is cut short, or remove the line"});
  }
  log_count(file.location().file, headings, "titles and headers passed over");
}

}  // namespace

void read_vector_rows(const std::filesystem::path& file, const UseVector& use) {
  SampledFile source{LineReader(file)};
  return source.is_json() ? read_json_lines(source, use) : read_delimited(source, use);
}

}  // namespace kgtrain
