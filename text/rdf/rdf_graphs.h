#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/datasets/webnlg.h"
#include "text/rdf/rdf_file.h"

namespace kgtrain {

struct RdfNaming {
  std::string language = "en";
  std::filesystem::path labels;  // A further file of them; may be empty.
  bool one_graph = false;        // Otherwise each named graph is one, and each paragraph of the rest.
};

// The facts of an RDF file in words, as docs/rdf.md says.
std::vector<GraphEntry> read_rdf_graphs(PeekedText text, const RdfNaming& naming = {});

// Replaces the ids in triples of any other format by the labels that `naming.labels` has for them.
void apply_labels(std::vector<GraphEntry>& entries, const RdfNaming& naming);

}  // namespace kgtrain
