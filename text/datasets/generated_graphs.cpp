#include "text/datasets/generated_graphs.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

#include "base/io/text_input.h"
#include "text/tables/xml_file.h"

namespace kgtrain {

std::string generated_graphs_xml(const std::vector<Triples>& graphs) {
  pugi::xml_document document;
  pugi::xml_node entries = document.append_child("benchmark").append_child("entries");
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    pugi::xml_node entry = entries.append_child("entry");
    entry.append_attribute("eid") = fmt::format("Id{}", i + 1).c_str();
    pugi::xml_node set = entry.append_child("generatedtripleset");
    for (const Triple& triple : graphs[i]) set.append_child("gtriple").text() = as_text({triple}).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::vector<std::vector<std::string>> read_generated_graphs(const std::filesystem::path& file) {
  const XmlFile xml(file, read_text(file));
  if (xml.select("//generatedtripleset").empty()) {
    throw InputError({{file},
                      "there is no <generatedtripleset>",
                      "give XML with one in each <entry>, as `kgtrain extract` writes it"});
  }
  std::vector<std::vector<std::string>> graphs;
  for (const pugi::xpath_node& entry : xml.select("//entry")) {
    std::vector<std::string>& triples = graphs.emplace_back();
    for (const pugi::xpath_node& triple : entry.node().select_nodes(".//gtriple"))
      triples.push_back(xml.text_of(triple.node()));
  }
  return graphs;
}

}  // namespace kgtrain
