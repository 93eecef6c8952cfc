#include "launch/commands/describe_command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/log.h"
#include "inference/describe/sentence_facts.h"
#include "inference/generator.h"
#include "launch/command_files.h"

namespace kgtrain {
namespace {

// So that the searches' results fit in memory, whatever the size of the graph.
constexpr std::size_t kEntitiesTogether = 1024;
constexpr std::int64_t kUsualTriplesOfWebNlg = 5;

std::int64_t group_size_of(const DescribeOptions& options) {
  if (options.group_size > 0) return options.group_size;
  if (const std::int64_t usual = options.generator.manifest().usual_triples; usual > 0) return usual;
  log_warning(
      fmt::format("the model does not record the size of its graphs, so a group has up to {} facts, as in "
                  "WebNLG; see --group-size",
                  kUsualTriplesOfWebNlg));
  return kUsualTriplesOfWebNlg;
}

// Rank 0's part: it holds the graph, chooses the facts, and joins their texts.
class Describer {
 public:
  Describer(Group& alone, const DescribeOptions& options)
      : options_(options),
        group_size_(group_size_of(options)),
        graph_(alone, options.graph, options.read),
        chooser_(graph_, options.rule) {
    for (const std::string& wanted : options.entities) {
      entities_.push_back(graph_.find_entity(wanted));
      if (chooser_.choose(entities_.back()).facts.empty())
        throw InputError({{options.graph},
                          fmt::format("none of the facts about '{}' has a chosen relation", wanted),
                          "change --relations or --skip-relations, or add --incoming"});
    }
    if (!options.all) return;
    std::ranges::copy_if(graph_.subjects(), std::back_inserter(entities_),
                         [&](const std::string& subject) { return !chooser_.choose(subject).facts.empty(); });
    log_count(options.graph, std::ssize(graph_.subjects()) - std::ssize(entities_),
              "subjects passed over for having no fact with a chosen relation");
  }

  // The groups of the next few entities, each as a list of triples; none at the end.
  nlohmann::json next_groups() {
    nlohmann::json groups = nlohmann::json::array();
    for (pending_.clear(); next_ < entities_.size() && pending_.size() < kEntitiesTogether; ++next_) {
      const ChosenFacts chosen = chooser_.choose(entities_[next_]);
      for (const Triples& group : cut_into_groups(chosen.facts, group_size_))
        groups.push_back(as_lists(group));
      pending_.push_back({entities_[next_], groups.size(), chosen.over_limit});
    }
    return groups;
  }

  void add_texts(const std::vector<Generation>& generations) {
    std::size_t group = 0;
    for (const auto& [entity, end_of_groups, over_limit] : pending_) {
      std::string paragraph;
      nlohmann::ordered_json sentences;
      for (; group < end_of_groups; ++group) {
        const GeneratedText& best = generations[group].candidates.front();
        paragraph += (paragraph.empty() || best.text.empty() ? "" : " ") + best.text;
        left_out_ += std::ssize(best.missing);
        invented_ += std::ssize(best.invented);
        if (!options_.json) continue;
        for (const auto& [text, facts, missing, invented] : tie_sentences(best.text, generations[group].plan))
          sentences.push_back(
              {{"text", text}, {"facts", as_lists(facts)}, {"missing", missing}, {"invented", invented}});
      }
      over_limit_ += over_limit;
      lines_ += options_.json ? dump_generated({{"entity", entity},
                                                {"text", paragraph},
                                                {"sentences", sentences},
                                                {"facts_over_limit", over_limit}})
                              : paragraph;
      lines_ += "\n";
    }
  }

  void finish() const {
    log_count(options_.graph, over_limit_, "facts not described (see --limit)");
    log_count(options_.graph, left_out_, "values that the texts leave out (see --json and --constrained)");
    log_count(options_.graph, invented_, "names and numbers in the texts that their facts lack (see --json)");
    deliver(lines_, options_.output);
  }

 private:
  struct PendingEntity {
    std::string name;
    std::size_t end_of_groups = 0;
    std::int64_t over_limit = 0;
  };

  const DescribeOptions& options_;
  std::int64_t group_size_;
  FactGraph graph_;
  FactChooser chooser_;
  std::vector<std::string> entities_;
  std::size_t next_ = 0;
  std::vector<PendingEntity> pending_;
  std::string lines_;
  std::int64_t over_limit_ = 0;
  std::int64_t left_out_ = 0;
  std::int64_t invented_ = 0;
};

std::vector<GraphEntry> as_graphs(const nlohmann::json& groups, const std::filesystem::path& file) {
  std::vector<GraphEntry> graphs;
  for (const nlohmann::json& group : groups) {
    GraphEntry& graph = graphs.emplace_back();
    for (const nlohmann::json& fact : group) graph.triples.push_back({fact[0], fact[1], fact[2]});
    graph.origin.file = fmt::format("{}, the facts of '{}'", file.string(), graph.triples.front().subject);
  }
  return graphs;
}

}  // namespace

void describe_command(Group& world, const DescribeOptions& options) {
  if (options.entities.empty() && !options.all)
    throw InputError({.cause = "no entity is named", .remedy = "give --entity NAME, or --all"});
  const GenerationRequest request = options.generator.checked_request();
  if (options.generator.manifest().input != StageManifest::Input::kTriples)
    throw InputError(
        {{options.generator.model}, "this stage writes from concepts", "give a realizer, or its export"});
  const std::unique_ptr<Group> alone = world.split(world.rank());
  std::optional<Describer> describer;
  if (world.rank() == 0) {
    check_output(options.output, options.graph);
    describer.emplace(*alone, options);
  }
  const std::unique_ptr<Generator> generator = options.generator.load(world);
  while (true) {
    const auto groups =
        nlohmann::json::parse(world.broadcast([&] { return describer->next_groups().dump(); }));
    if (groups.empty()) break;
    const std::vector<Generation> generations =
        generator->generate(as_graphs(groups, options.graph), request);
    if (describer) describer->add_texts(generations);
  }
  if (describer) describer->finish();
}

}  // namespace kgtrain
