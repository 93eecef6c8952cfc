#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "kg_partition/read/graph_draft.h"
#include "kg_partition/read/graph_naming.h"
#include "kg_partition/read/line_syntax.h"

namespace kgtrain {

// One spelling for each relation that the files write in several cases, by its lower case.
using Spellings = std::map<std::string, std::string>;

// What the readers of a graph's files share.
struct GraphReading {
  const GraphSource& source;
  GraphNaming& naming;
  Spellings spellings;
  GraphDraft draft;
};

// Adds one file's statements to the draft, or counts why the stage's settings drop them.
class EdgeFilter {
 public:
  EdgeFilter(GraphReading& reading, Split split, bool exact_names);

  // May throw BadLine.
  void add(const Statement& statement);
  void drop(std::string_view reason);

  std::int64_t kept() const { return kept_; }
  std::string_view last_reason() const { return last_reason_; }

 private:
  struct Relation {
    std::string name;
    bool wanted = true;
  };

  const Relation& relation_of(std::string_view written);
  std::optional<GraphDraft::Node> parse_node(std::string_view text, bool only_concepts) const;

  GraphReading& reading_;
  const GraphSource& source_;
  Split split_;
  bool exact_names_;
  std::string language_prefix_;
  std::map<std::string, Relation, std::less<>> relations_;  // By how the file writes them.
  std::int64_t kept_ = 0;
  std::string_view last_reason_;
};

}  // namespace kgtrain
