#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/text_input.h"
#include "text/tables/record.h"

namespace kgtrain {

bool looks_like_json(std::string_view line);
// Whether the text is a sentence, as opposed to a name or a concept.
bool looks_like_sentence(std::string_view text);

// A text file whose first lines are read ahead, to tell its layout from them.
class SampledFile {
 public:
  struct Line {
    std::string text;
    std::int64_t number = 0;
  };

  explicit SampledFile(LineReader lines);

  // The first lines that are neither blank nor comments.
  const std::vector<Line>& sample() const { return sample_; }
  // The first of them that does not start with `#`; empty if there is none.
  std::string_view first_line() const;
  bool is_json() const { return looks_like_json(first_line()); }

  // The first of `separators` that gives at least half of the lines that many fields, or kNoSeparator.
  char find_separator(std::string_view separators, std::size_t fields) const;
  // A line that names all these columns. Those above it are titles.
  std::optional<TableLayout> find_header(const std::vector<Column>& columns,
                                         std::string_view separators = kSeparators) const;
  // Two columns, `input` and sentences, under a header of other names or none.
  std::optional<TableLayout> find_pairs(const Column& input) const;
  // Lines of one field above the first row are titles.
  TableLayout without_header(char separator, std::vector<std::string> labels) const;

  // As LineReader's, from the start of the file.
  bool next(std::string& line);
  const Location& location() const { return location_; }

 private:
  LineReader lines_;
  Location location_;
  std::deque<std::string> ahead_;
  std::vector<Line> sample_;
};

}  // namespace kgtrain
