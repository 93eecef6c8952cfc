#include "kg_partition/graph_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "base/text_input.h"
#include "cluster/activity.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Fields = std::vector<std::string_view>;

// Numbers names as they come, and sorts them at the end.
class Numbering {
 public:
  std::int32_t id(std::string name) {
    return ids_.try_emplace(std::move(name), static_cast<std::int32_t>(ids_.size())).first->second;
  }

  // Fills `names` in order, and returns each earlier id's place among them.
  std::vector<std::int32_t> sort_into(std::vector<std::string>& names) const {
    for (const auto& entry : ids_) names.push_back(entry.first);
    std::ranges::sort(names);
    std::vector<std::int32_t> places(names.size());
    for (std::size_t place = 0; place < names.size(); ++place) places[ids_.at(names[place])] = place;
    return places;
  }

 private:
  std::unordered_map<std::string, std::int32_t> ids_;
};

// The place of the quote that closes a field opened by one at `start`; npos if the field is not quoted as a
// whole, since a name may merely begin with a quote.
std::size_t closing_quote(const std::string& line, std::size_t start, char separator) {
  if (line[start] != '"') return std::string::npos;
  std::size_t quote = line.find('"', start + 1);
  while (quote != std::string::npos && line[quote + 1] == '"') quote = line.find('"', quote + 2);
  if (quote == std::string::npos) return quote;
  const std::size_t after = line.find_first_not_of(' ', quote + 1);
  return after == std::string::npos || line[after] == separator ? quote : std::string::npos;
}

// A field may be quoted as spreadsheets do it, with its own quotes doubled. Those are undone in `line`.
Fields split_line(std::string& line, char separator) {
  if (separator == ' ') return pieces_between(line, " \t");
  Fields fields;
  for (std::size_t start = 0; start <= line.size();) {
    start = std::min(line.find_first_not_of(' ', start), line.size());
    const std::size_t quote = closing_quote(line, start, separator);
    const std::size_t stop =
        std::min(line.find(separator, quote == std::string::npos ? start : quote), line.size());
    std::size_t end = stop;
    if (quote != std::string::npos) {
      end = start;
      for (std::size_t next = start + 1; next < quote; ++next) {
        if (line[next] == '"') ++next;
        line[end++] = line[next];
      }
    }
    fields.push_back(trimmed(std::string_view(line).substr(start, end - start)));
    start = stop + 1;
  }
  return fields;
}

char choose_separator(const std::string& setting, const std::string& first_line) {
  for (const auto& [name, separator] :
       {std::pair{"tab", '\t'}, std::pair{"semicolon", ';'}, std::pair{"comma", ','}}) {
    const int least = separator == '\t' ? 1 : 2;
    if (setting == name || (setting == "auto" && std::ranges::count(first_line, separator) >= least))
      return separator;
  }
  return ' ';
}

struct Node {
  std::string_view name;
  Tags tags = 0;
};

class GraphReader {
 public:
  explicit GraphReader(const GraphSource& source)
      : source_(source), lines_(source.file), language_prefix_("/c/" + source.language + "/") {}

  WholeGraph read() {
    for (std::string line; lines_.next(line);) {
      if (line.find_first_not_of(" \t,;") == std::string::npos || line.starts_with("# ")) continue;
      if (graph_.lines++ == 0) choose_layout(line);
      if (graph_.lines % 65536 == 0) note_progress();
      read_line(split_line(line, separator_));
    }
    if (graph_.facts.empty()) {
      throw InputError({.where = {source_.file},
                        .cause = fmt::format("none of its {} lines gives an edge (dropped: {})", graph_.lines,
                                             graph_.dropped),
                        .remedy = "check the file, and the stage's `language` and `drop_relations`"});
    }
    renumber();
    drop_duplicates();
    return std::move(graph_);
  }

 private:
  void choose_layout(const std::string& first_line) {
    assertions_ =
        source_.format == "assertions" || (source_.format == "auto" && first_line.starts_with("/a/["));
    separator_ = assertions_ ? '\t' : choose_separator(source_.separator, first_line);
    columns_ = source_.columns;
    if (assertions_) columns_ = {"skip", "relation", "head", "tail", "details"};
  }

  std::string_view field(const Fields& fields, std::string_view column) const {
    const std::size_t index = std::ranges::find(columns_, column) - columns_.begin();
    return index < columns_.size() ? fields[index] : std::string_view();
  }

  [[noreturn]] void reject(const std::string& cause, const std::string& remedy) const {
    throw InputError({.where = lines_.location(), .cause = cause, .remedy = remedy});
  }

  // Empty if the node is of another language, or a web address.
  std::optional<Node> parse_node(std::string_view text) const {
    if (!text.starts_with("/c/")) return assertions_ ? std::nullopt : std::optional(Node{text});
    if (!text.starts_with(language_prefix_)) return std::nullopt;
    text.remove_prefix(language_prefix_.size());
    const std::size_t slash = text.find('/');
    Node node{text.substr(0, slash)};
    if (slash != std::string_view::npos && slash + 1 < text.size()) {
      const char tag = text[slash + 1];  // `s` is WordNet's satellite adjective.
      node.tags = tag == 'n'                 ? kNoun
                  : tag == 'v'               ? kVerb
                  : tag == 'r'               ? kAdverb
                  : tag == 'a' || tag == 's' ? kAdjective
                                             : 0;
    }
    return node;
  }

  float parse_weight(const Fields& fields) const {
    std::string_view text = field(fields, "weight");
    if (assertions_) {
      constexpr std::string_view kKey = "\"weight\":";
      const std::string_view details = field(fields, "details");
      const std::size_t key = details.rfind(kKey);
      if (key != std::string_view::npos) text = trimmed(details.substr(key + kKey.size()));
      text = trimmed(text.substr(0, text.find_first_of(",}")));
    }
    if (text.empty()) return 1;
    const std::optional<float> weight = parse_number(text);
    if (!weight) {
      reject(fmt::format("the weight '{}' is not a number", text),
             "check the line, and the stage's `columns`");
    }
    return *weight;
  }

  // A header that lists the columns in another order shows that every line would be misread.
  bool is_header(const Fields& fields) const {
    const auto is_relation = [](std::string_view name) {
      return term_of(name) == "relation" || term_of(name) == "predicate";
    };
    const auto is_head = [](std::string_view name) {
      return term_of(name) == "head" || term_of(name) == "subject";
    };
    if (graph_.lines != 1 || std::ranges::none_of(fields, is_relation)) return false;
    const bool in_place = is_relation(field(fields, "relation"));
    if (std::ranges::any_of(fields, is_head) && !(in_place && is_head(field(fields, "head")))) {
      reject(fmt::format("the header does not list the columns as {}", fmt::join(columns_, ", ")),
             "set the stage's `columns` to the file's order");
    }
    return in_place;
  }

  void read_line(const Fields& fields) {
    // A name with a space in it would shift the later fields without anyone noticing.
    if (fields.size() < columns_.size() || (separator_ == ' ' && fields.size() > columns_.size())) {
      reject(fmt::format("a line needs {} fields, found {}", columns_.size(), fields.size()),
             assertions_ ? "ConceptNet's assertions have five, separated by tabs"
                         : fmt::format("separate {} with tabs, or set the stage's `separator` and `columns`",
                                       fmt::join(columns_, ", ")));
    }
    if (is_header(fields)) return drop("header");
    std::string_view relation = field(fields, "relation");
    if (relation.starts_with("/r/")) relation.remove_prefix(3);
    if (std::ranges::count(source_.drop_relations, relation) != 0) return drop("relation");
    const std::optional<Node> head = parse_node(field(fields, "head"));
    const std::optional<Node> tail = parse_node(field(fields, "tail"));
    if (!head || !tail) return drop("language");
    std::string head_name = term_of(head->name);
    std::string tail_name = term_of(tail->name);
    if (head_name.empty() || relation.empty() || tail_name.empty()) {
      reject("the head, the relation or the tail is empty", "fill it in or remove the line");
    }
    if (head_name == tail_name) return drop("self_loop");
    graph_.facts.push_back({{add_node(std::move(head_name), head->tags), relations_.id(std::string(relation)),
                             add_node(std::move(tail_name), tail->tags)},
                            parse_weight(fields)});
  }

  void drop(const char* reason) { ++graph_.dropped[reason]; }

  NodeId add_node(std::string name, Tags tags) {
    const NodeId node = nodes_.id(std::move(name));
    if (node == std::ssize(tags_)) tags_.push_back(0);
    tags_[node] |= tags;
    return node;
  }

  void renumber() {
    const std::vector<NodeId> nodes = nodes_.sort_into(graph_.names);
    const std::vector<std::int32_t> relations = relations_.sort_into(graph_.relations);
    graph_.tags.resize(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) graph_.tags[nodes[node]] = tags_[node];
    for (auto& [fact, weight] : graph_.facts)
      fact = {nodes[fact.head], relations[fact.relation], nodes[fact.tail]};
  }

  // The heaviest of equal facts stays.
  void drop_duplicates() {
    std::ranges::sort(graph_.facts, [](const WeightedFact& left, const WeightedFact& right) {
      return left.fact != right.fact ? left.fact < right.fact : left.weight > right.weight;
    });
    const auto repeats = std::ranges::unique(graph_.facts, {}, &WeightedFact::fact);
    if (!repeats.empty()) graph_.dropped["duplicate"] = std::ssize(repeats);
    graph_.facts.erase(repeats.begin(), repeats.end());
  }

  const GraphSource& source_;
  LineReader lines_;
  std::string language_prefix_;
  bool assertions_ = false;
  char separator_ = '\t';
  std::vector<std::string> columns_;
  Numbering nodes_;
  Numbering relations_;
  std::vector<Tags> tags_;  // By the ids of nodes_.
  WholeGraph graph_;
};

}  // namespace

GraphSource read_graph_source(const ConfigSection& config, const std::filesystem::path& data) {
  GraphSource source;
  const std::optional<std::string> file = config.optional_text("file");
  source.format = config.choice("format", {"auto", "assertions", "triples"});
  source.separator = config.choice("separator", {"auto", "tab", "comma", "semicolon", "space"});
  source.columns = config.texts("columns", source.columns);
  source.language = config.text("language", source.language);
  source.drop_relations = config.texts("drop_relations", source.drop_relations);
  if (!file)
    config.reject("file", "the graph stage needs a `file`",
                  "name ConceptNet's assertions or a file of triples");
  source.file = data / *file;

  const auto count = [&](const char* column) { return std::ranges::count(source.columns, column); };
  if (count("head") != 1 || count("relation") != 1 || count("tail") != 1 || count("weight") > 1 ||
      3 + count("weight") + count("skip") != std::ssize(source.columns)) {
    config.reject(
        "columns", fmt::format("cannot read the columns [{}]", fmt::join(source.columns, ", ")),
        "list head, relation and tail once each, in the file's order, with weight or skip where needed");
  }
  return source;
}

WholeGraph read_graph(const GraphSource& source) { return GraphReader(source).read(); }

}  // namespace kgtrain
