#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "text/triples/triple.h"

// The challenge's XML for text-to-graph output: an <entry> for each text, with its <gtriple>s.
namespace kgtrain {

std::string generated_graphs_xml(const std::vector<Triples>& graphs);

// Each entry's triples as they are written, well-formed or not.
std::vector<std::vector<std::string>> read_generated_graphs(const std::filesystem::path& file);

}  // namespace kgtrain
