#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "base/log.h"
#include "kg_partition/read/line_syntax.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

const Column kWeightColumn{{"weight"}};

float parse_weight(std::string_view text) {
  if (text.empty()) return 1;
  const std::optional<float> weight = parse_number(text);
  if (!weight) {
    throw BadLine(fmt::format("the weight '{}' is not a number", text),
                  "check the line, and the stage's `columns`");
  }
  if (text.size() > 4 && text[text.size() - 4] == ',' && text[0] != '0') {
    throw BadLine(fmt::format("the comma in the weight '{}' may mark decimals or thousands", text),
                  "write decimals after a point, and thousands without a mark");
  }
  return *weight;
}

class AssertionSyntax final : public LineSyntax {
 public:
  explicit AssertionSyntax(TableLayout layout) : LineSyntax(std::move(layout)) {}

  Statement parse(std::string& line) override {
    split_row(line, layout().separator, fields_);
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

using Places = std::array<std::optional<std::size_t>, 3>;

Places places_of(const std::vector<std::string>& labels) {
  return {kHeadColumn.place_in(labels), kRelationColumn.place_in(labels), kTailColumn.place_in(labels)};
}

class ColumnSyntax final : public LineSyntax {
 public:
  explicit ColumnSyntax(const TableLayout& layout)
      : LineSyntax(layout),
        places_(places_of(layout.labels)),
        weight_(kWeightColumn.place_in(layout.labels)) {}

  Statement parse(std::string& line) override {
    layout().split(line, fields_);
    return {fields_[*places_[0]], fields_[*places_[1]], fields_[*places_[2]],
            weight_ ? parse_weight(fields_[*weight_]) : 1};
  }

 private:
  Places places_;
  std::optional<std::size_t> weight_;
  Fields fields_;
};

class JsonSyntax final : public LineSyntax {
 public:
  explicit JsonSyntax(std::filesystem::path file) : file_(std::move(file)) {}

  Statement parse(std::string& line) override {
    Record record = Record::from_json_line(line);
    names_ = {record.take_text(kHeadColumn), record.take_text(kRelationColumn),
              record.take_text(kTailColumn)};
    const float weight = parse_weight(record.take_text(kWeightColumn));
    for (const std::string& label : record.labels_left()) {
      if (unread_.size() < kMostKeysToReport && unread_.insert(label).second)
        log_info(fmt::format("{}: values of '{}' are not read", file_.string(), label));
    }
    return {names_[0], names_[1], names_[2], weight};
  }

 private:
  static constexpr std::size_t kMostKeysToReport = 20;

  std::filesystem::path file_;
  std::array<std::string, 3> names_;
  std::set<std::string> unread_;
};

std::string separators_of(const std::string& setting) {
  if (setting == "auto") return std::string(kSeparators);
  return setting == "tab" ? "\t" : setting == "comma" ? "," : setting == "semicolon" ? ";" : " ";
}

[[noreturn]] void reject_header(const GraphSource& source, const SampledFile& file, std::int64_t line) {
  throw InputError(
      {{file.location().file, line},
       fmt::format("the header does not list the columns as {}", fmt::join(source.columns, ", ")),
       "name them head, relation and tail, or set the stage's `columns` to the file's order"});
}

// By the stage's `columns`. A first row that says "relation" in that column is a header of other names.
TableLayout layout_by_place(const GraphSource& source, const SampledFile& file, char separator) {
  TableLayout layout = file.without_header(separator, source.columns);
  std::size_t fewest_fields = std::numeric_limits<std::size_t>::max();
  for (const SampledFile::Line& line : file.sample()) {
    if (line.number < layout.first_line) continue;
    std::string row = line.text;
    Fields fields;
    split_row(row, separator, fields);
    fewest_fields = std::min(fewest_fields, fields.size());
    if (line.number > layout.first_line || !layout.header.empty()) continue;
    std::vector<std::string> labels;
    std::ranges::transform(fields, std::back_inserter(labels), label_of);
    const auto head = Column{{"head", "subject"}}.place_in(labels);
    const auto relation = Column{{"relation", "predicate"}}.place_in(labels);
    const Places places = places_of(layout.labels);
    if (head && relation && (head != places[0] || relation != places[1]))
      reject_header(source, file, line.number);
    if (relation != places[1]) continue;
    if (kWeightColumn.place_in(labels) == places[2]) reject_header(source, file, line.number);
    layout.header = line.text;
    ++layout.first_line;
  }
  // A name with the separator in it would shift the later fields without anyone noticing. None has a tab.
  if (separator == '\t') {
    layout.spare_fields = std::numeric_limits<std::size_t>::max();
  } else if (separator != ' ' && fewest_fields > layout.labels.size()) {
    layout.spare_fields = fewest_fields - layout.labels.size();
  }
  if (!file.sample().empty() && fewest_fields > layout.labels.size() && layout.spare_fields > 0) {
    log_count(file.location().file, fewest_fields - layout.labels.size(),
              "columns not read (a header or `columns` can name the weights)");
  }
  return layout;
}

}  // namespace

std::unique_ptr<LineSyntax> assertion_syntax(const SampledFile& file) {
  for (const SampledFile::Line& line : file.sample()) {
    for (const char separator : kSeparators) {
      const std::vector<std::string> fields = fields_of(line.text, separator);
      if (fields.size() > 1 && fields[0].starts_with("/a/[") && fields[1].starts_with("/r/"))
        return std::make_unique<AssertionSyntax>(
            TableLayout{.separator = separator, .first_line = line.number});
    }
  }
  return std::make_unique<AssertionSyntax>(TableLayout{.separator = '\t'});
}

std::unique_ptr<LineSyntax> column_syntax(const GraphSource& source, const SampledFile& file) {
  std::string separators = separators_of(source.separator);
  char separator = separators.size() == 1 ? separators[0] : file.find_separator("\t", 2);
  if (separator == kNoSeparator) separator = file.find_separator(separators, 3);
  if (separator == kNoSeparator) separators += separator = ' ';
  std::optional<TableLayout> layout =
      file.find_header({kHeadColumn, kRelationColumn, kTailColumn}, separators);
  if (!layout) return std::make_unique<ColumnSyntax>(layout_by_place(source, file, separator));
  if (source.columns != GraphSource().columns) {
    if (places_of(layout->labels) != places_of(source.columns))
      reject_header(source, file, layout->first_line - 1);
    layout->labels.resize(std::max(layout->labels.size(), source.columns.size()));
    std::ranges::copy(source.columns, layout->labels.begin());
  }
  log_count(file.location().file,
            std::ssize(layout->labels) - (kWeightColumn.place_in(layout->labels) ? 4 : 3),
            "columns not read");
  return std::make_unique<ColumnSyntax>(*layout);
}

std::unique_ptr<LineSyntax> json_syntax(const std::filesystem::path& file) {
  return std::make_unique<JsonSyntax>(file);
}

}  // namespace kgtrain
