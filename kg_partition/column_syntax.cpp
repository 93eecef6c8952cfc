#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kg_partition/line_syntax.h"
#include "kg_partition/terms.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Fields = std::vector<std::string_view>;

// The place of the quote that closes a field opened by one at `start`; npos if the field is not quoted as a
// whole, since a name may merely begin with a quote.
std::size_t closing_quote(const std::string& line, std::size_t start, char separator) {
  if (line[start] != '"') return std::string::npos;
  std::size_t quote = line.find('"', start + 1);
  while (quote != std::string::npos && line[quote + 1] == '"') quote = line.find('"', quote + 2);
  if (quote == std::string::npos) return quote;
  const std::size_t after = line.find_first_not_of(' ', quote + 1);
  return after == std::string::npos || line[after] == separator ? quote : std::string::npos;
}

// A field may be quoted as spreadsheets do it, with its own quotes doubled. Those are undone in `line`.
void split_line(std::string& line, char separator, Fields& fields) {
  fields.clear();
  if (separator == ' ') {
    fields = pieces_between(line, " \t");
    return;
  }
  for (std::size_t start = 0; start <= line.size();) {
    start = std::min(line.find_first_not_of(' ', start), line.size());
    const std::size_t quote = closing_quote(line, start, separator);
    const std::size_t stop =
        std::min(line.find(separator, quote == std::string::npos ? start : quote), line.size());
    std::size_t end = stop;
    if (quote != std::string::npos) {
      end = start;
      for (std::size_t next = start + 1; next < quote; ++next) {
        if (line[next] == '"') ++next;
        line[end++] = line[next];
      }
    }
    fields.push_back(trimmed(std::string_view(line).substr(start, end - start)));
    start = stop + 1;
  }
}

char choose_separator(const std::string& setting, const std::string& first_line) {
  for (const auto& [name, separator] :
       {std::pair{"tab", '\t'}, std::pair{"semicolon", ';'}, std::pair{"comma", ','}}) {
    const int least = separator == '\t' ? 1 : 2;
    if (setting == name || (setting == "auto" && std::ranges::count(first_line, separator) >= least))
      return separator;
  }
  return ' ';
}

float parse_weight(std::string_view text) {
  if (text.empty()) return 1;
  const std::optional<float> weight = parse_number(text);
  if (!weight) {
    throw BadLine(fmt::format("the weight '{}' is not a number", text),
                  "check the line, and the stage's `columns`");
  }
  return *weight;
}

class AssertionSyntax final : public LineSyntax {
 public:
  Statement parse(std::string& line) override {
    split_line(line, '\t', fields_);
    if (fields_.size() < 5) {
      throw BadLine(fmt::format("a line needs 5 fields, found {}", fields_.size()),
                    "ConceptNet's assertions have five, separated by tabs");
    }
    constexpr std::string_view kKey = "\"weight\":";
    const std::size_t key = fields_[4].rfind(kKey);
    const std::string_view rest = key == std::string_view::npos ? "" : fields_[4].substr(key + kKey.size());
    return {.head = fields_[2],
            .relation = fields_[1],
            .tail = fields_[3],
            .weight = parse_weight(trimmed(rest.substr(0, rest.find_first_of(",}")))),
            .only_concepts = true};
  }

 private:
  Fields fields_;
};

class ColumnSyntax final : public LineSyntax {
 public:
  ColumnSyntax(const GraphSource& source, const std::string& first_line)
      : columns_(source.columns), separator_(choose_separator(source.separator, first_line)) {}

  Statement parse(std::string& line) override {
    split(line);
    return {field("head"), field("relation"), field("tail"), parse_weight(field("weight"))};
  }

  // A header that lists the columns in another order shows that every line would be misread.
  bool is_header(const std::string& line) override {
    std::string copy = line;
    split(copy);
    const auto is_relation = [](std::string_view name) {
      return term_of(name) == "relation" || term_of(name) == "predicate";
    };
    const auto is_head = [](std::string_view name) {
      return term_of(name) == "head" || term_of(name) == "subject";
    };
    if (std::ranges::none_of(fields_, is_relation)) return false;
    const bool in_place = is_relation(field("relation"));
    if (std::ranges::any_of(fields_, is_head) && !(in_place && is_head(field("head")))) {
      throw BadLine(fmt::format("the header does not list the columns as {}", fmt::join(columns_, ", ")),
                    "set the stage's `columns` to the file's order");
    }
    return in_place;
  }

 private:
  void split(std::string& line) {
    split_line(line, separator_, fields_);
    // A name with a space in it would shift the later fields without anyone noticing.
    if (fields_.size() < columns_.size() || (separator_ == ' ' && fields_.size() > columns_.size())) {
      throw BadLine(fmt::format("a line needs {} fields, found {}", columns_.size(), fields_.size()),
                    fmt::format("separate {} with tabs, or set the stage's `separator` and `columns`",
                                fmt::join(columns_, ", ")));
    }
  }

  std::string_view field(std::string_view column) const {
    const std::size_t index = std::ranges::find(columns_, column) - columns_.begin();
    return index < columns_.size() ? fields_[index] : std::string_view();
  }

  std::vector<std::string> columns_;
  char separator_;
  Fields fields_;
};

}  // namespace

std::unique_ptr<LineSyntax> assertion_syntax() { return std::make_unique<AssertionSyntax>(); }

std::unique_ptr<LineSyntax> column_syntax(const GraphSource& source, const std::string& first_line) {
  return std::make_unique<ColumnSyntax>(source, first_line);
}

}  // namespace kgtrain
