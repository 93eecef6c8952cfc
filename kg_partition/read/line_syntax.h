#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "kg_partition/read/graph_source.h"
#include "text/tables/layout.h"

// The formats of a graph's file, other than RDF. Each has one statement a line.
namespace kgtrain {

// As the line writes it. The views last until the next line is parsed.
struct Statement {
  std::string_view head;
  std::string_view relation;
  std::string_view tail;
  float weight = 1;
  bool only_concepts = false;  // An end that is not /c/LANGUAGE/TERM is no node.
  bool literal = false;        // The tail is a value, not a node.
};

class LineSyntax {
 public:
  explicit LineSyntax(TableLayout layout = {}) : layout_(std::move(layout)) {}
  virtual ~LineSyntax() = default;

  // May overwrite the line.
  virtual Statement parse(std::string& line) = 0;
  // The number of statements that the header promised.
  virtual std::optional<std::int64_t> promised() const { return std::nullopt; }
  const TableLayout& layout() const { return layout_; }

 private:
  TableLayout layout_;
};

std::unique_ptr<LineSyntax> assertion_syntax(const SampledFile& file);
// For a table, JSON Lines or a JSON array.
std::unique_ptr<LineSyntax> column_syntax(const GraphSource& source, const SampledFile& file);
std::unique_ptr<LineSyntax> openke_syntax(const SampledFile& file);

}  // namespace kgtrain
