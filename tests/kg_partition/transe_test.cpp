#include "kg_partition/embedding/transe.h"

#include <ATen/TensorOperators.h>
#include <gmock/gmock.h>

#include <set>

#include "cluster/collectives/messages.h"
#include "kg_partition/embedding/link_prediction.h"
#include "tests/kg_partition/graph_fixture.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

constexpr RandomKey kKey(5);

struct Training {
  Training(Group& group, const StoredGraph& stored, const TranseSettings& settings,
           at::Device device = at::kCPU)
      : graph(group, stored.folder),
        data(graph, std::nullopt, 40, kKey),
        model(data, settings, kKey, device) {
    model.initialise();
  }

  Transe::Step step(std::int64_t number) { return model.step(number, model.settings().learning_rate); }

  // Collective.
  std::set<Fact> triples() const {
    const std::vector<Fact> all = all_gather_values(graph.group(), data.own_triples(false));
    return {all.begin(), all.end()};
  }

  // By node, on the host. Collective.
  Tensor entities() const {
    std::vector<std::int64_t> rows(graph.node_count());
    for (NodeId node = 0; node < graph.node_count(); ++node) rows[node] = data.entities().row(node);
    return model.entities().look_up(rows).cpu();
  }

  GraphShard graph;
  TranseData data;
  Transe model;
};

Tensor plain_distances(const Tensor& entities, const Tensor& relations, const std::vector<Fact>& facts,
                       const TranseSettings& settings) {
  const auto pick = [&](const Tensor& table, std::int32_t Fact::* field) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(facts.size());
    for (const Fact& fact : facts) numbers.push_back(fact.*field);
    const Tensor rows = table.index_select(0, to_tensor(numbers));
    return settings.normalize ? rows / rows.square().sum(-1, true).sqrt() : rows;
  };
  const Tensor miss =
      pick(entities, &Fact::head) + pick(relations, &Fact::relation) - pick(entities, &Fact::tail);
  return settings.rule.norm == Norm::kL1 ? miss.abs().sum(1) : miss.square().sum(1).sqrt();
}

// One positive at a time, for autograd.
Tensor plain_loss(const Tensor& entities, const Tensor& relations, const std::vector<SampledGroup>& groups,
                  const std::set<Fact>& triples, const TranseSettings& settings) {
  const TranslationRule& rule = settings.rule;
  Tensor sum = zero_tensor({}, at::kDouble);
  for (const SampledGroup& group : groups) {
    for (const Fact& drawn : all_gather_values(test_world(), group.positives)) {
      std::vector<Fact> facts{group.replaces_tail ? drawn : Fact{drawn.tail, drawn.relation, drawn.head}};
      EXPECT_TRUE(triples.contains(facts.front()));
      for (Fact negative = facts.front(); const NodeId node : group.negatives) {
        (group.replaces_tail ? negative.tail : negative.head) = node;
        if (!triples.contains(negative)) facts.push_back(negative);
      }
      const Tensor distances = plain_distances(entities, relations, facts, settings);
      const Tensor positive = distances[0], negatives = distances.slice(0, 1);
      if (rule.adversarial) {
        const Tensor weights = (-rule.temperature * negatives).detach().softmax(0);
        sum = sum - ((rule.margin - positive).sigmoid().log() +
                     (weights * (negatives - rule.margin).sigmoid().log()).sum()) /
                        2;
      } else {
        sum = sum + (rule.margin + positive - negatives).relu().sum() / settings.negatives;
      }
    }
  }
  return sum / settings.batch_size;
}

struct PlainTable {
  explicit PlainTable(const Tensor& start) : values(start.to(at::kCPU, at::kDouble).requires_grad_()) {}

  void update(const TranseSettings& settings) {
    squares = squares + values.grad().square().sum(1, true);
    const Tensor change = settings.adagrad ? values.grad() / (squares.sqrt() + 1e-10) : values.grad();
    values = (values.detach() - settings.learning_rate * change).requires_grad_();
  }

  Tensor values;
  Tensor squares = zero_tensor({1}, at::kDouble);
};

void expect_steps_of_autograd(const StoredGraph& stored, const TranseSettings& settings, at::Device device) {
  Training training(test_world(), stored, settings, device);
  PlainTable entities(training.entities()), relations(training.model.relations());
  for (int number = 1; number <= 3; ++number) {
    const Tensor loss = plain_loss(entities.values, relations.values, training.model.batch(number),
                                   training.triples(), settings);
    loss.backward();
    const Tensor squares = entities.values.grad().square().sum() + relations.values.grad().square().sum();
    const Transe::Step step = training.step(number);
    EXPECT_NEAR(step.loss.item<double>(), loss.item<double>(), 1e-5);
    EXPECT_NEAR(step.grad_norm.item<double>() / squares.sqrt().item<double>(), 1, 1e-4);
    entities.update(settings);
    relations.update(settings);
  }
  EXPECT_LT((training.entities() - entities.values).abs().max().item<double>(), 1e-4);
  EXPECT_LT((training.model.relations().cpu() - relations.values).abs().max().item<double>(), 1e-4);
}

TEST(Transe, StepsEqualPlainAutograd) {
  const StoredGraph stored(random_triples(1, 200, 900), "metis");
  for (const Norm norm : {Norm::kL1, Norm::kL2}) {
    for (const bool adversarial : {false, true}) {
      // A width that fills no whole number of vectors.
      const TranseSettings settings{.dimensions = 37,
                                    .batch_size = 37,
                                    .negatives = 9,
                                    .negative_groups = 3,
                                    .rule = {norm, adversarial, adversarial ? 4 : 0.5, 0.7},
                                    .normalize = !adversarial,
                                    .adagrad = norm == Norm::kL2};
      for (const at::Device device : test_devices()) expect_steps_of_autograd(stored, settings, device);
    }
  }
}

TEST(Transe, SubsamplingDrawsAQuestionWithManyAnswersLessOften) {
  std::string triples = "lone\tR\tanswer\t1\n";
  for (int answer = 0; answer < 16; ++answer) triples += fmt::format("hub\tR\tn{}\t1\n", answer);
  const StoredGraph stored(triples, "hash");
  const NodeId lone = std::ranges::find(stored.whole.names, "lone") - stored.whole.names.begin();
  for (const auto& [power, share] :
       {std::pair{0.0, 1.0 / 17}, std::pair{0.5, 1.0 / 5}, std::pair{1.0, 1.0 / 2}}) {
    const Training training(test_world(), stored,
                            {.batch_size = 20000, .negative_groups = 2, .subsampling = power});
    std::int64_t drawn = 0;
    for (const SampledGroup& group : training.model.batch(1))
      drawn += group.replaces_tail ? std::ranges::count(group.positives, lone, &Fact::head) : 0;
    EXPECT_NEAR(test_world().sum(drawn) / 1e4, share, 0.015);
  }
}

TEST(Transe, LossesDependOnNeitherRanksNorPartitioner) {
  const std::string triples = random_triples(2, 200, 900);
  const StoredGraph by_hash(triples, "hash");
  const std::unique_ptr<Group> alone = test_world().split(test_world().rank());
  const TranseSettings margin{.dimensions = 16, .batch_size = 128, .negatives = 8, .negative_groups = 4};
  TranseSettings adversarial = margin, few = margin;
  adversarial.rule = {Norm::kL1, true, 4};
  adversarial.normalize = false;
  adversarial.subsampling = 0.5;
  few.batch_size = 3;  // Some ranks get no positive.
  for (const char* partitioner : {"metis", "stream"}) {
    const StoredGraph stored(triples, partitioner);
    for (const TranseSettings& settings : {margin, adversarial, few}) {
      Training spread(test_world(), stored, settings), single(*alone, by_hash, settings);
      EXPECT_TRUE(spread.data.held_out() == single.data.held_out());
      for (int number = 1; number <= 30; ++number)
        EXPECT_NEAR(spread.step(number).loss.item<double>(), single.step(number).loss.item<double>(), 1e-5);
    }
  }
}

TEST(Transe, HoldsOutNoTrainingTripleAndNoEntitysLast) {
  const StoredGraph stored(random_triples(3, 600, 900), "metis");
  const Training training(test_world(), stored, {});
  std::set<Fact> facts(training.data.held_out().begin(), training.data.held_out().end());
  EXPECT_EQ(facts.size(), 40U);
  std::set<NodeId> trained;
  for (const Fact& fact : training.triples()) {
    EXPECT_TRUE(facts.insert(fact).second);
    trained.insert({fact.head, fact.tail});
  }
  EXPECT_EQ(facts.size(), stored.whole.facts.size());
  EXPECT_EQ(trained.size(), stored.whole.names.size());
}

TEST(Transe, FilteredScoresEqualBruteForce) {
  const StoredGraph stored(random_triples(4, 200, 1500), "metis");
  std::set<Fact> known;
  for (const auto& [fact, weight] : stored.whole.facts) known.insert(fact);
  for (const Norm norm : {Norm::kL1, Norm::kL2}) {
    const TranseSettings settings{.dimensions = 8, .batch_size = 256, .rule = {norm}};
    Training training(test_world(), stored, settings);
    for (int number = 1; number <= 20; ++number) training.step(number);
    const Tensor entities = training.entities();
    double mrr = 0;
    double hits = 0;
    for (const Fact& fact : training.data.held_out()) {
      for (const auto end : {&Fact::head, &Fact::tail}) {
        std::vector<Fact> rivals{fact};
        for (Fact rival = {fact}; const NodeId node : training.data.entities().nodes()) {
          rival.*end = node;
          if (!known.contains(rival)) rivals.push_back(rival);
        }
        const Tensor distances = plain_distances(entities, training.model.relations(), rivals, settings);
        const auto rank = distances.le(distances[0]).sum().item<double>();
        mrr += 1 / rank / 80;
        hits += rank <= 10 ? 1.0 / 80 : 0;
      }
    }
    const auto scores = score_link_prediction(training.data, training.model, training.data.held_out());
    EXPECT_NEAR(scores.at("mrr"), mrr, 1e-4);
    EXPECT_NEAR(scores.at("hits@10"), hits, 1e-9);
  }
}

TEST(Transe, AStepThatIsNotFiniteChangesNothing) {
  const StoredGraph stored(random_triples(5, 200, 900), "hash");
  Training training(test_world(), stored, {.dimensions = 8, .batch_size = 64});
  training.model.relations()[0].fill_(std::numeric_limits<float>::quiet_NaN());
  const Tensor before = training.entities();
  EXPECT_FALSE(training.step(1).loss.isfinite().item<bool>());
  EXPECT_TRUE(training.entities().equal(before));
}

TEST(Transe, ImportsRowsByNameFromAnotherGraph) {
  const std::string triples = random_triples(6, 200, 900);
  const StoredGraph first(triples, "metis"), second(triples + "a_new_node\tR0\tn1\t1\n", "hash");
  Training source(test_world(), first, {.dimensions = 8}), target(test_world(), second, {.dimensions = 8});
  source.step(1);
  const std::filesystem::path checkpoint = first.run.path() / "checkpoint.h5";
  write_tensor_file(test_world(), checkpoint, source.model.state());
  EXPECT_EQ(target.model.import_rows(checkpoint), source.graph.node_count());
  EXPECT_TRUE(target.entities().slice(0, 1).equal(source.entities()));
  EXPECT_TRUE(target.model.relations().equal(source.model.relations()));
  EXPECT_THROW(Training(test_world(), second, {.dimensions = 9}).model.import_rows(checkpoint), InputError);
}

}  // namespace
}  // namespace kgtrain
