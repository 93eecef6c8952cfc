#include "text/rdf/rdf_graphs.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/log.h"
#include "text/rdf/distinct_names.h"
#include "text/rdf/iri.h"
#include "text/rdf/literal_words.h"
#include "text/rdf/rdf_facts.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// By the predicate's name, in words.
bool leads_to_address(std::string_view predicate) {
  constexpr std::array kEndings{"homepage",         "home page", "website",       "web site",  "web page",
                                "weblog",           "url",       "external link", "depiction", "thumbnail",
                                "primary topic of", "p856"};
  const std::string words = " " + predicate_words(predicate);
  return words == " page" || std::ranges::any_of(kEndings, [&](const char* ending) {
           return words.ends_with(std::string(" ") + ending);
         });
}

// The parser's label for an anonymous node is not in the file, so it would tell the user nothing.
std::string blank_name(const std::string& id) { return id.starts_with("_:[") ? "unnamed" : id; }

// The distinct nodes of one graph, whose names must differ.
template <class Id>
class GraphNames {
 public:
  void add(const Id& id, std::string_view name) {
    if (places_.try_emplace(id, names_.size()).second) names_.emplace_back(name);
  }

  void keep_apart(std::vector<std::string>& marked) {
    for (const std::size_t index : keep_distinct(names_, {.form = entity_words}))
      marked.push_back(names_[index]);
  }

  const std::string& of(const Id& id) const { return names_[places_.at(id)]; }
  const std::unordered_map<Id, std::size_t>& ids() const { return places_; }

 private:
  std::unordered_map<Id, std::size_t> places_;
  std::vector<std::string> names_;
};

class RdfSpeaker {
 public:
  using Fact = RdfFacts::Fact;
  using Id = RdfFacts::Id;

  RdfSpeaker(PeekedText text, const RdfNaming& naming)
      : file_(text.name()),
        labels_(naming.language, naming.labels),
        facts_(std::move(text), naming.language, labels_),
        names_(facts_.nodes().size()),
        named_nodes_(naming.nodes) {}

  std::vector<GraphEntry> speak(bool one_graph) {
    name_nodes();
    std::vector<std::vector<const Fact*>> graphs(one_graph ? 1 : facts_.graphs().size());
    for (const Fact& fact : facts_.facts()) graphs[one_graph ? 0 : fact.graph].push_back(&fact);
    std::vector<GraphEntry> entries;
    for (const std::vector<const Fact*>& graph : graphs) {
      Triples triples = speak_graph(graph);
      if (triples.empty()) continue;
      entries.push_back({.triples = std::move(triples),
                         .origin = {file_, graph[0]->line},
                         .id = one_graph ? "" : facts_.graphs()[graph[0]->graph]});
    }
    if (entries.empty())
      throw InputError({{file_},
                        labels_.empty() ? "there are no triples" : "there are no triples, other than labels",
                        "give a file that states some facts"});
    report();
    return entries;
  }

 private:
  struct Name {
    std::string text;
    bool is_label = false;
  };

  bool is_blank(Id node) const { return facts_.nodes()[node].starts_with("_:"); }

  const Name& name(Id node) {
    Name& known = names_[node];
    if (!known.text.empty()) return known;
    const std::string& id = facts_.nodes()[node];
    const std::string_view label = labels_.label_of(id);
    if (!label.empty()) return known = {std::string(label), true};
    known.text = is_blank(node) ? blank_name(id) : labels_.local_name_of(id);
    return known;
  }

  // Two kinds of node without a label are named by the fact that leads to them.
  void name_nodes() {
    std::unordered_map<Id, bool> address_predicates;
    for (const Fact& fact : facts_.facts()) {
      if (fact.object < 0 || name(fact.object).is_label) continue;
      const std::string& id = facts_.nodes()[fact.object];
      const std::string& predicate = name(fact.predicate).text;
      const auto [is_address, is_new] = address_predicates.try_emplace(fact.predicate);
      if (is_new) is_address->second = leads_to_address(predicate);
      std::string& text = names_[fact.object].text;
      if (!is_blank(fact.object)) {
        if (is_address->second && has_scheme(id)) text = id;
      } else if (text == blank_name(id) && !predicate_words(predicate).empty()) {
        const Name& owner = name(fact.subject);
        const bool has_owner = owner.is_label || !is_blank(fact.subject);
        text = (has_owner ? owner.text + " " : "") + predicate_words(predicate);
        ++described_;
      }
    }
  }

  std::string value_of(const RdfFacts::Literal& literal) {
    if (literal.datatype < 0) return plain_text(literal.value);
    const std::string& datatype = facts_.nodes()[literal.datatype];
    const bool has_label = !datatype.starts_with(kXsdNamespace) && name(literal.datatype).is_label;
    LiteralWords words = literal_words(literal.value, datatype, has_label ? name(literal.datatype).text : "");
    if (words.lost_datatype && lost_datatypes_++ == 0) first_lost_datatype_ = datatype;
    return std::move(words.text);
  }

  bool gave_name(const Fact& fact, const std::string& value) {
    return facts_.nodes()[fact.predicate] == kFoafName && name(fact.subject).is_label &&
           name(fact.subject).text == value;
  }

  Triples speak_graph(const std::vector<const Fact*>& graph) {
    GraphNames<Id> nodes;
    for (const Fact* fact : graph) {
      nodes.add(fact->subject, name(fact->subject).text);
      if (fact->object >= 0) nodes.add(fact->object, name(fact->object).text);
    }
    nodes.keep_apart(marked_);
    if (named_nodes_ != nullptr) {
      for (const auto& [id, place] : nodes.ids())
        named_nodes_->push_back({facts_.nodes()[id], name(id).text, nodes.of(id)});
    }
    Triples triples;
    std::unordered_set<std::string> said;
    for (const Fact* fact : graph) {
      std::string object = fact->object < 0 ? value_of(facts_.literal(fact->object)) : nodes.of(fact->object);
      if (gave_name(*fact, object)) continue;
      Triple triple{nodes.of(fact->subject), name(fact->predicate).text, std::move(object)};
      if (triple.object.empty() || (fact->object >= 0 && facts_.nodes()[fact->object] == empty_list_)) {
        ++empty_values_;
      } else if (said.insert(fmt::format("{}\n{}\n{}", fact->subject, triple.predicate, triple.object))
                     .second) {
        triples.push_back(std::move(triple));
      } else {
        ++repeats_;
      }
    }
    return triples;
  }

  void report() const {
    labels_.report(file_);
    report_marked(file_, marked_);
    log_count(file_, described_, "blank nodes named after the fact that leads to them");
    log_count(file_, empty_values_, "triples left out for an empty value");
    log_count(file_, repeats_, "triples left out for saying what another in their graph does");
    if (lost_datatypes_ == 0) return;
    log_warning(fmt::format(
        "{}: numbers given without their datatype, such as <{}>: {}; if it is a unit, give it a label",
        file_.string(), first_lost_datatype_, lost_datatypes_));
  }

  const std::string empty_list_ = std::string(kRdfNamespace) + "nil";
  std::filesystem::path file_;
  Labels labels_;
  RdfFacts facts_;
  std::vector<Name> names_;  // By node; empty until it is needed.
  std::vector<NamedNode>* named_nodes_;
  std::vector<std::string> marked_;
  std::int64_t described_ = 0;
  std::int64_t empty_values_ = 0;
  std::int64_t repeats_ = 0;
  std::int64_t lost_datatypes_ = 0;
  std::string first_lost_datatype_;
};

}  // namespace

std::vector<GraphEntry> read_rdf_graphs(PeekedText text, const RdfNaming& naming) {
  return RdfSpeaker(std::move(text), naming).speak(naming.one_graph);
}

void apply_labels(std::vector<GraphEntry>& entries, const RdfNaming& naming) {
  if (entries.empty()) return;
  Labels labels(naming.language, naming.labels);
  std::unordered_map<std::string, std::string_view> found;
  const auto name_of = [&](const std::string& id) {
    const auto [entry, is_new] = found.try_emplace(id);
    if (is_new) entry->second = labels.label_of(id);
    return entry->second.empty() ? id : std::string(entry->second);
  };
  std::vector<std::string> marked;
  for (std::size_t first = 0; first < entries.size();) {
    const std::span<GraphEntry> graph =
        std::span(entries).subspan(first, naming.one_graph ? entries.size() : 1);
    first += graph.size();
    GraphNames<std::string> nodes;
    for (const GraphEntry& entry : graph) {
      for (const Triple& triple : entry.triples) {
        for (const std::string* id : {&triple.subject, &triple.object}) nodes.add(*id, name_of(*id));
      }
    }
    nodes.keep_apart(marked);
    if (naming.nodes != nullptr) {
      for (const auto& [id, place] : nodes.ids()) naming.nodes->push_back({id, name_of(id), nodes.of(id)});
    }
    for (GraphEntry& entry : graph) {
      for (Triple& triple : entry.triples)
        triple = {nodes.of(triple.subject), name_of(triple.predicate), nodes.of(triple.object)};
    }
  }
  labels.report(entries[0].origin.file);
  report_marked(entries[0].origin.file, marked);
}

}  // namespace kgtrain
