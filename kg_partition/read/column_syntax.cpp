#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>

#include "base/log.h"
#include "kg_partition/read/edge_columns.h"
#include "kg_partition/read/line_syntax.h"
#include "text/tables/fields.h"
#include "text/tables/row_reader.h"
#include "text/tables/rows.h"
#include "text/triples/swapped_columns.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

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

class ColumnSyntax final : public LineSyntax {
 public:
  explicit ColumnSyntax(const TableLayout& layout) : LineSyntax(layout) {
    for (std::size_t index = 0; index < places_.size(); ++index)
      places_[index] = std::ranges::find(layout.roles, kEdgeTable.columns[index].role) - layout.roles.begin();
  }

  Statement parse(std::string& line) override {
    // A line break within quotes is a space.
    if (line.find('"') != std::string::npos) std::ranges::replace(line, '\n', ' ');
    layout().split(line, fields_);
    return {fields_[places_[0]], fields_[places_[1]], fields_[places_[2]],
            places_[3] < layout().roles.size() ? parse_weight(fields_[places_[3]]) : 1};
  }

 private:
  std::array<std::size_t, 4> places_{};  // Of the head, the relation, the tail and the weight.
  Fields fields_;
};

class JsonSyntax final : public LineSyntax {
 public:
  JsonSyntax(std::filesystem::path file, const TableLayout& layout)
      : LineSyntax(layout), file_(std::move(file)), objects_(layout) {}

  Statement parse(std::string& line) override {
    Record record = objects_.from_line(line);
    for (std::size_t index = 0; index < names_.size(); ++index)
      names_[index] = record.take_text(kEdgeTable.columns[index]);
    const float weight = parse_weight(record.take_text(kWeightColumn));
    for (const std::string& key : record.names_left()) {
      if (unread_.size() < kMostKeysToReport && unread_.insert(key).second)
        log_info(fmt::format("{}: values of '{}' are not read", file_.string(), key));
    }
    return {names_[0], names_[1], names_[2], weight};
  }

  const TableLayout& keys() const { return objects_.layout(); }

 private:
  static constexpr std::size_t kMostKeysToReport = 20;

  std::filesystem::path file_;
  JsonRecords objects_;
  std::array<std::string, 3> names_;
  std::set<std::string> unread_;
};

const TableKind& edge_table(const std::string& separator) {
  static const std::map<std::string, TableKind> kKinds = [] {
    std::map<std::string, TableKind> kinds{{"auto", kEdgeTable}};
    for (const auto& [name, only] :
         {std::pair{"tab", '\t'}, {"comma", ','}, {"semicolon", ';'}, {"space", ' '}})
      (kinds[name] = kEdgeTable).separators = std::string(1, only);
    return kinds;
  }();
  return kKinds.at(separator);
}

// The default is what a file without a header has anyway, so a header overrules it.
TableLayout edge_layout(const GraphSource& source, const SampledFile& file) {
  return find_layout(file, edge_table(source.separator),
                     source.columns == GraphSource().columns ? std::vector<std::string>() : source.columns);
}

// A name with the separator in it would shift the later fields without anyone noticing. None has a tab.
void allow_spare_fields(const SampledFile& file, TableLayout& layout) {
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const SampledFile::Row& row : file.rows(layout.separator)) {
    std::string text = row.line->text;
    Fields with_empty_ones;
    split_row(text, layout.separator, with_empty_ones);
    if (row.line->number >= layout.first_line)
      fewest = std::min(fewest, std::max(row.fields.size(), with_empty_ones.size()));
  }
  const bool has_more = layout.separator != ' ' && fewest > layout.roles.size() && fewest <= kMaxColumns;
  const std::size_t more = has_more ? fewest - layout.roles.size() : 0;
  layout.spare_fields = layout.separator == '\t' ? std::numeric_limits<std::size_t>::max() : more;
  log_count(file.location().file, more, "columns not read (a header or `columns` can name the weights)");
}

// Logs how the file is read, from a pass of its own over the first rows: a rank's share may start elsewhere.
void preview(const std::filesystem::path& path, LineSyntax& syntax, const TableLayout& columns) {
  SampledFile file{LineReader(path)};
  RowReader rows(file, syntax.layout());
  Triples first;
  for (std::string row; first.size() < kTriplesToJudge && rows.next(row);) try {
      if (is_blank_row(row) || is_comment(row) || rows.location().line < syntax.layout().first_line ||
          row == syntax.layout().header)
        continue;
      const Statement statement = syntax.parse(row);
      first.push_back(
          {std::string(statement.head), std::string(statement.relation), std::string(statement.tail)});
      if (first.size() > 1) continue;
      log_columns(path, columns);
      log_first_record(rows.location(), as_text(first));
    } catch (const BadLine& problem) {
      throw InputError({rows.location(), problem.what()});
    }
  warn_if_relations_look_like_nodes(path, first);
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
  TableLayout layout = edge_layout(source, file);
  if (source.format == "jsonl" && !layout.roles.empty()) layout = {.kind = &kEdgeTable};
  if (layout.roles.empty()) {
    auto syntax = std::make_unique<JsonSyntax>(file.location().file, layout);
    preview(file.location().file, *syntax, syntax->keys());
    return syntax;
  }
  if (layout.header.empty()) allow_spare_fields(file, layout);
  auto syntax = std::make_unique<ColumnSyntax>(layout);
  preview(file.location().file, *syntax, layout);
  return syntax;
}

}  // namespace kgtrain
