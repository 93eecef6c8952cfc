#include "kg_partition/read/graph_naming.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/log.h"
#include "cluster/activity.h"
#include "kg_partition/terms.h"
#include "text/rdf/distinct_names.h"
#include "text/rdf/iri.h"
#include "text/unicode.h"

namespace kgtrain {

GraphNaming::GraphNaming(const GraphSource& source, bool is_reader) : source_(source) {
  for (const auto& [file, scope] :
       {std::pair{source.file, ""}, {source.valid, "valid-"}, {source.test, "test-"}}) {
    if (file.empty()) continue;
    if (const auto syntax = rdf_syntax_of(PeekedText(file), source.format))
      dialects_.insert({file, {*syntax, scope}});
  }
  if (!is_reader || !reads_ids()) return;
  labels_.emplace(source.language, source.labels);
  if (source.names == "exact" && source.labels.empty()) return;
  // A pass of their own, so that the filters know a relation by its label.
  for (const auto& [file, dialect] : dialects_)
    parse(file, [&](const RdfStatement& statement) { labels_->note(statement); });
}

void GraphNaming::parse(const std::filesystem::path& file,
                        const std::function<void(const RdfStatement&)>& use) const {
  parse_rdf(PeekedText(file), dialects_.at(file), [&](const RdfStatement& statement) {
    note_progress();
    use(statement);
  });
}

bool GraphNaming::renames() const { return labels_ && (source_.names == "terms" || !labels_->empty()); }

std::string GraphNaming::short_name(const std::string& id) const {
  return has_scheme(id) ? labels_->local_name_of(id) : id;
}

std::string GraphNaming::spoken_name(const std::string& id) {
  const std::string_view label = labels_->label_of(id);
  return label.empty() ? short_name(id) : std::string(label);
}

const std::string& GraphNaming::relation_name(const std::string& id) {
  const auto [entry, is_new] = relation_names_.try_emplace(id);
  if (is_new) entry->second = spoken_name(id);
  return entry->second;
}

std::vector<std::string> GraphNaming::names_of_relation(const std::string& id) {
  if (!renames()) return {id};
  return {id, short_name(id), relation_name(id)};
}

void GraphNaming::name_nodes(std::vector<std::string>& ids, const std::vector<std::int64_t>& uses) {
  if (renames()) rename(ids, uses, true);
}

void GraphNaming::name_relations(std::vector<std::string>& ids, const std::vector<std::int64_t>& uses) {
  if (renames()) rename(ids, uses, false);
}

void GraphNaming::rename(std::vector<std::string>& ids, const std::vector<std::int64_t>& uses,
                         bool are_nodes) {
  std::vector<std::int32_t> order(ids.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::int32_t left, std::int32_t right) {
    return std::tie(uses[right], ids[left]) < std::tie(uses[left], ids[right]);
  });
  std::vector<std::string> names;
  names.reserve(ids.size());
  for (const std::int32_t place : order) {
    names.push_back(are_nodes ? spoken_name(ids[place]) : relation_name(ids[place]));
    note_progress();
  }
  const bool as_terms = source_.names != "exact";
  const auto form = [&](const std::string& name) {
    note_progress();
    return as_terms ? term_of(name) : name;
  };
  const auto mark = [&](std::size_t index) {
    const std::string& id = ids[order[index]];
    return id.starts_with("_:") ? "" : short_name(id);
  };
  const std::vector<std::size_t> marked = keep_distinct(names, {form, mark});
  for (std::size_t index = 0; index < names.size(); ++index)
    ids[order[index]] = are_nodes ? form(names[index]) : std::move(names[index]);
  for (const std::size_t index : marked) marked_.push_back(ids[order[index]]);
}

void GraphNaming::report() const {
  if (!labels_) return;
  labels_->report(source_.file);
  report_marked(source_.file, marked_);
  if (source_.names != "auto" || !source_.labels.empty()) return;
  log_info(source_.file.string() +
           (renames() ? ": nodes are named by their labels; `names: exact` keeps their IRIs"
                      : ": with no labels, nodes are named by their IRIs; `names: terms` shortens those"));
}

}  // namespace kgtrain
