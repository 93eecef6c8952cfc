#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

#include "text/rdf/labels.h"

namespace kgtrain {

// The statements of an RDF file that are worth saying. Labels are not among them, a list is one fact for
// each item, and of values in several languages only those in the chosen one stay.
class RdfFacts {
 public:
  using Id = std::int64_t;

  struct Fact {
    Id subject = 0;
    Id predicate = 0;
    Id object = 0;           // A node, or if it is negative a literal.
    std::int64_t graph = 0;  // From 0: a named graph, or else a paragraph of the file.
    std::int64_t line = 0;
  };

  struct Literal {
    std::string value;
    Id datatype = -1;
    std::string language;
  };

  // Hands the file's labels to `labels`.
  RdfFacts(PeekedText text, const std::string& language, Labels& labels);

  const std::vector<Fact>& facts() const { return facts_; }
  // IRIs and blank nodes, by id.
  const std::deque<std::string>& nodes() const { return nodes_; }
  const Literal& literal(Id id) const { return literals_[-1 - id]; }
  // The IRIs of the graphs, or "" for paragraphs.
  const std::vector<std::string>& graphs() const { return graphs_; }

 private:
  Id node_id(const std::string& text);
  std::int64_t graph_id(const RdfStatement& statement);
  void flatten_lists();
  std::int64_t drop_other_languages(const std::string& language);

  std::vector<Fact> facts_;
  std::deque<std::string> nodes_;
  std::unordered_map<std::string_view, Id> node_ids_;
  std::deque<Literal> literals_;
  std::vector<std::string> graphs_;
  std::unordered_map<std::string, std::int64_t> graph_ids_;
  std::int64_t paragraph_ = -1;  // The last with a fact in the default graph.
};

}  // namespace kgtrain
