#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kg_partition/read/graph_source.h"
#include "text/rdf/labels.h"

namespace kgtrain {

// Names a graph whose files have ids: RDF, or any format with a file of `labels`. One rank reads such a
// graph, since a label may stand anywhere and Turtle cannot be entered in the middle.
class GraphNaming {
 public:
  // With `is_reader`, this reads the labels.
  GraphNaming(const GraphSource& source, bool is_reader);

  bool reads_ids() const { return !dialects_.empty() || !source_.labels.empty(); }
  bool is_rdf(const std::filesystem::path& file) const { return dialects_.contains(file); }
  // Streams the statements of such a file.
  void parse(const std::filesystem::path& file, const std::function<void(const RdfStatement&)>& use) const;

  // All by which the stage's filters may mean it.
  std::vector<std::string> names_of_relation(const std::string& id);

  // Replaces ids by distinct names. Where names agree, the id with the most `uses` gets the plain one.
  void name_nodes(std::vector<std::string>& ids, const std::vector<std::int64_t>& uses);
  void name_relations(std::vector<std::string>& ids, const std::vector<std::int64_t>& uses);
  void report() const;

 private:
  bool renames() const;
  std::string short_name(const std::string& id) const;
  std::string spoken_name(const std::string& id);
  const std::string& relation_name(const std::string& id);
  void rename(std::vector<std::string>& ids, const std::vector<std::int64_t>& uses, bool are_nodes);

  const GraphSource& source_;
  std::map<std::filesystem::path, RdfDialect> dialects_;
  std::optional<Labels> labels_;
  std::map<std::string, std::string> relation_names_;
  std::vector<std::string> marked_;
};

}  // namespace kgtrain
