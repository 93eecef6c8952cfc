#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/datasets/webnlg.h"
#include "text/rdf/rdf_file.h"

namespace kgtrain {

// A node whose id is not what its triples call it.
struct NamedNode {
  std::string id;
  std::string label;  // Others may have it too.
  std::string name;   // The label, with a mark if another node has it.
};

struct RdfNaming {
  std::string language = "en";
  std::filesystem::path labels;  // A further file of them; may be empty.
  bool one_graph = false;        // Otherwise each named graph is one, and each paragraph of the rest.
  std::vector<NamedNode>* nodes = nullptr;  // If set, it gets those of each graph.
};

// The facts of an RDF file in words, as docs/rdf.md says.
std::vector<GraphEntry> read_rdf_graphs(PeekedText text, const RdfNaming& naming = {});

// Replaces the ids in triples of any other format by the labels that `naming.labels` has for them.
void apply_labels(std::vector<GraphEntry>& entries, const RdfNaming& naming);

}  // namespace kgtrain
