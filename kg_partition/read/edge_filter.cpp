#include "kg_partition/read/edge_filter.h"

#include <algorithm>
#include <utility>

#include "text/unicode.h"

namespace kgtrain {
namespace {

Tags tags_of(char letter) {
  if (letter == 'n') return kNoun;
  if (letter == 'v') return kVerb;
  if (letter == 'r') return kAdverb;
  return letter == 'a' || letter == 's' ? kAdjective : 0;  // `s` is WordNet's satellite adjective.
}

std::string_view bare_relation(std::string_view name) { return name.substr(name.starts_with("/r/") ? 3 : 0); }

bool lists(const std::vector<std::string>& relations, const std::vector<std::string>& names) {
  return std::ranges::any_of(relations, [&](const std::string& listed) {
    return std::ranges::count(names, lower_case(bare_relation(listed)), lower_case) > 0;
  });
}

}  // namespace

EdgeFilter::EdgeFilter(GraphReading& reading, Split split, bool exact_names)
    : reading_(reading),
      source_(reading.source),
      split_(split),
      exact_names_(exact_names || reading.naming.reads_ids()),
      language_prefix_("/c/" + source_.language + "/") {}

const EdgeFilter::Relation& EdgeFilter::relation_of(std::string_view written) {
  if (const auto known = relations_.find(written); known != relations_.end()) return known->second;
  Relation relation{composed(bare_relation(written))};
  const auto spelling = reading_.spellings.find(lower_case(relation.name));
  if (!exact_names_ && spelling != reading_.spellings.end()) relation.name = spelling->second;
  const std::vector<std::string> names = reading_.naming.names_of_relation(relation.name);
  relation.wanted = !lists(source_.drop_relations, names) &&
                    (source_.keep_relations.empty() || lists(source_.keep_relations, names));
  return relations_.emplace(written, std::move(relation)).first->second;
}

// Empty if the node is of another language, or a web address.
std::optional<GraphDraft::Node> EdgeFilter::parse_node(std::string_view text, bool only_concepts) const {
  Tags tags = 0;
  if (text.starts_with(language_prefix_)) {
    text.remove_prefix(language_prefix_.size());
    const std::size_t slash = std::min(text.find('/'), text.size());
    if (slash + 1 < text.size()) tags = tags_of(text[slash + 1]);
    text = text.substr(0, slash);
  } else if (only_concepts || text.starts_with("/c/")) {
    return std::nullopt;
  }
  if (exact_names_) return GraphDraft::Node{.name = composed(text), .tags = tags};
  GraphDraft::Node node{.name = term_of(text), .tags = tags};
  if (node.name != text) {
    // Ranks exchange spellings as lines.
    node.spelling = composed(text);
    std::ranges::replace(node.spelling, '\n', ' ');
  }
  if (node.spelling == node.name) node.spelling.clear();
  return node;
}

void EdgeFilter::add(const Statement& statement) {
  if (statement.literal) return drop("literal");
  const auto& [relation, wanted] = relation_of(statement.relation);
  if (!wanted) return drop("relation");
  const auto head = parse_node(statement.head, statement.only_concepts);
  const auto tail = head ? parse_node(statement.tail, statement.only_concepts) : std::nullopt;
  if (!tail) return drop("language");
  if (source_.min_weight && statement.weight < static_cast<float>(*source_.min_weight)) return drop("weight");

  for (const std::string* name : {&head->name, &relation, &tail->name}) {
    if (name->empty())
      throw BadLine("the head, the relation or the tail is empty", "fill it in or remove the line");
    if (name->find('\n') != std::string::npos)
      throw BadLine("a name has a line feed in it", "end all lines alike");
  }
  if (head->name == tail->name && !source_.keep_self_loops) {
    reading_.draft.note_spellings(*head, *tail);
    return drop("self_loop");
  }
  reading_.draft.add(split_, *head, relation, *tail, statement.weight);
  ++kept_;
}

void EdgeFilter::drop(std::string_view reason) {
  reading_.draft.drop(reason);
  last_reason_ = reason;
}

}  // namespace kgtrain
