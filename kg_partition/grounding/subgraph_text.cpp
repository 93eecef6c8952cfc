#include "kg_partition/grounding/subgraph_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/log.h"

namespace kgtrain {
namespace {

// " -IsA-> animal", or with several edges " -IsA-> <-HasA- animal".
std::string hop_text(const Subgraph::Hop& hop) {
  std::string text;
  for (const auto& [relation, forward] : hop.arrows)
    text += fmt::format(" {}{}{}", forward ? "-" : "<-", printable(relation), forward ? "->" : "-");
  return text + " " + printable(hop.node);
}

// Graphviz reads HTML's entities in a label, too.
std::string label(const std::string& name) {
  std::string text = "label=\"";
  for (const char character : printable(name)) {
    if (character == '"' || character == '\\') text += '\\';
    text += character;
    if (character == '&') text += "amp;";
  }
  return text + '"';
}

class Drawing {
 public:
  // The first style that a node is given stays.
  std::size_t node(const std::string& name, const char* style = "") {
    const auto [entry, added] = nodes_.try_emplace(name, nodes_.size());
    if (added) lines_.push_back(fmt::format("n{} [{}{}]", entry->second, label(name), style));
    return entry->second;
  }

  void hop(const std::string& from, const Subgraph::Hop& hop, const char* style = "") {
    const std::size_t start = node(from);
    const std::size_t end = node(hop.node, style);
    for (const auto& [relation, forward] : hop.arrows) {
      const std::string edge =
          fmt::format("n{} -> n{} [{}", forward ? start : end, forward ? end : start, label(relation));
      if (edges_.insert(edge).second) lines_.push_back(edge + style + "]");
    }
  }

  std::string text() const {
    return fmt::format("digraph concepts {{\n  rankdir=LR;\n  {};\n}}\n", fmt::join(lines_, ";\n  "));
  }

 private:
  std::map<std::string, std::size_t> nodes_;
  std::set<std::string> edges_;
  std::vector<std::string> lines_;
};

}  // namespace

std::string as_listing(const Subgraph& subgraph) {
  std::string text = "Neighbours, best first:\n";
  for (const Subgraph::Concept& member : subgraph.concepts) {
    if (member.neighbours.empty())
      text += fmt::format("  {}: {}\n", printable(member.text),
                          member.node.empty() ? "not in the graph" : "none");
    for (const Subgraph::Hop& hop : member.neighbours)
      text += "  " + printable(member.node) + hop_text(hop) + "\n";
  }
  text += subgraph.paths.empty() ? "No paths.\n" : "Paths, best first for each pair:\n";
  for (const Subgraph::Walk& path : subgraph.paths) {
    text += "  " + printable(path.start);
    for (const Subgraph::Hop& hop : path.hops) text += hop_text(hop);
    text += "\n";
  }
  return text;
}

std::string as_graphviz(const Subgraph& subgraph) {
  Drawing drawing;
  for (const Subgraph::Concept& member : subgraph.concepts) {
    const bool known = !member.node.empty();
    drawing.node(known ? member.node : member.text,
                 known ? ", shape=box, style=filled, fillcolor=gold" : ", shape=box, style=dashed");
  }
  for (const Subgraph::Concept& member : subgraph.concepts) {
    for (const Subgraph::Hop& hop : member.neighbours) drawing.hop(member.node, hop, ", color=blue");
  }
  for (const Subgraph::Walk& path : subgraph.paths) {
    for (const std::string* from = &path.start; const Subgraph::Hop& hop : path.hops)
      drawing.hop(*std::exchange(from, &hop.node), hop);
  }
  return drawing.text();
}

}  // namespace kgtrain
