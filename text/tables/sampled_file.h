#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/text_input.h"
#include "text/tables/delimited.h"

namespace kgtrain {

bool looks_like_json(std::string_view line);

// A text file whose first lines are read ahead, to tell its layout from them.
class SampledFile {
 public:
  struct Line {
    std::string text;
    std::int64_t number = 0;
  };
  struct Row {
    const Line* line;                 // Its first.
    std::vector<std::string> fields;  // Without the empty ones at the end.

    std::size_t filled() const;
  };

  using Rows = std::span<const Row>;

  explicit SampledFile(LineReader lines);

  // The first lines that are neither blank nor comments.
  const std::vector<Line>& sample() const { return sample_; }
  // Those lines, split. A quoted field may span several.
  Rows rows(char separator) const;
  // The same without titles, which have one field where a later row has more.
  Rows rows_below_titles(char separator) const;
  // The first line that does not start with `#`; empty if there is none.
  std::string_view first_line() const;
  // The last comment above them; empty if there is none.
  const std::string& opening_comment() const { return opening_comment_; }
  bool is_json() const { return looks_like_json(first_line()); }

  // As LineReader's, from the start of the file.
  bool next(std::string& line);
  bool skip(std::int64_t lines);
  const Location& location() const { return location_; }

 private:
  LineReader lines_;
  Location location_;
  std::deque<std::string> ahead_;
  std::vector<Line> sample_;
  std::string opening_comment_;
  mutable std::map<char, std::vector<Row>> rows_;  // By separator, once asked for.
};

template <class Test>
bool holds_for_half(SampledFile::Rows rows, const Test& test) {
  const auto count = std::ranges::count_if(rows, test);
  return count > 0 && 2 * count >= std::ssize(rows);
}

}  // namespace kgtrain
