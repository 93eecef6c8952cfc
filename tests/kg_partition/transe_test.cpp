#include "kg_partition/transe.h"

#include <ATen/TensorOperators.h>
#include <gmock/gmock.h>

#include <set>

#include "kg_partition/link_prediction.h"
#include "kg_partition/messages.h"
#include "tests/kg_partition/graph_fixture.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

constexpr RandomKey kKey(5);

struct Training {
  Training(Group& group, const StoredGraph& stored, const TranseSettings& settings,
           at::Device device = at::kCPU)
      : graph(group, stored.folder),
        data(graph, std::vector<std::uint8_t>(graph.own_edge_count(), 1), 40, kKey),
        model(data, settings, kKey, device) {
    model.initialise();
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

Tensor plain_unit(const Tensor& rows) { return rows / rows.square().sum(-1, true).sqrt(); }

Tensor plain_distances(const Tensor& entities, const Tensor& relations, const std::vector<Fact>& facts,
                       Norm norm) {
  const auto pick = [&](const Tensor& table, std::int32_t Fact::* field) {
    std::vector<std::int64_t> rows;
    rows.reserve(facts.size());
    for (const Fact& fact : facts) rows.push_back(fact.*field);
    return plain_unit(table.index_select(0, to_tensor(rows)));
  };
  const Tensor miss =
      pick(entities, &Fact::head) + pick(relations, &Fact::relation) - pick(entities, &Fact::tail);
  return norm == Norm::kL1 ? miss.abs().sum(1) : miss.square().sum(1).sqrt();
}

// One pair of a positive and a negative at a time, for autograd.
Tensor plain_loss(const Tensor& entities, const Tensor& relations, const std::vector<SampledGroup>& groups,
                  const TranseSettings& settings) {
  std::vector<Fact> positives, negatives;
  for (const SampledGroup& group : groups) {
    for (const Fact& positive : all_gather_values(test_world(), group.positives)) {
      for (const NodeId node : group.negatives) {
        Fact negative = positive;
        (group.replaces_tail ? negative.tail : negative.head) = node;
        if (negative == positive) continue;
        positives.push_back(positive);
        negatives.push_back(negative);
      }
    }
  }
  const Tensor gaps = plain_distances(entities, relations, positives, settings.norm) -
                      plain_distances(entities, relations, negatives, settings.norm);
  return (gaps + settings.margin).relu().sum() / (settings.batch_size * settings.negatives);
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

TEST(Transe, StepsEqualPlainAutograd) {
  const StoredGraph stored(random_triples(1, 200, 900), "metis");
  const TranseSettings l2{.dimensions = 12, .batch_size = 37, .negatives = 9, .negative_groups = 3};
  TranseSettings l1 = l2;
  l1.norm = Norm::kL1;
  l1.adagrad = false;
  for (const at::Device device : test_devices()) {
    for (const TranseSettings& settings : {l2, l1}) {
      Training training(test_world(), stored, settings, device);
      PlainTable entities(training.entities()), relations(training.model.relations());
      for (int number = 1; number <= 4; ++number) {
        const auto batch = sample_batch(training.data, settings, kKey.with("batches").with(number));
        const Tensor loss = plain_loss(entities.values, relations.values, batch, settings);
        loss.backward();
        const Tensor squares = entities.values.grad().square().sum() + relations.values.grad().square().sum();
        const Transe::Step step = training.model.step(number);
        EXPECT_NEAR(step.loss.item<double>(), loss.item<double>(), 1e-5);
        EXPECT_NEAR(step.grad_norm.item<double>() / squares.sqrt().item<double>(), 1, 1e-4);
        entities.update(settings);
        relations.update(settings);
      }
      EXPECT_LT((training.entities() - entities.values).abs().max().item<double>(), 1e-4);
      EXPECT_LT((training.model.relations().cpu() - relations.values).abs().max().item<double>(), 1e-4);
    }
  }
}

TEST(Transe, LossesDependOnNeitherRanksNorPartitioner) {
  const std::string triples = random_triples(2, 200, 900);
  const StoredGraph by_metis(triples, "metis"), by_hash(triples, "hash");
  const std::unique_ptr<Group> alone = test_world().split(test_world().rank());
  // Three positives leave some ranks with none.
  for (const std::int64_t batch_size : {3, 128}) {
    const TranseSettings settings{
        .dimensions = 16, .batch_size = batch_size, .negatives = 8, .negative_groups = 4};
    Training spread(test_world(), by_metis, settings), single(*alone, by_hash, settings);
    EXPECT_TRUE(spread.data.held_out() == single.data.held_out());
    for (int number = 1; number <= 30; ++number) {
      EXPECT_NEAR(spread.model.step(number).loss.item<double>(),
                  single.model.step(number).loss.item<double>(), 1e-5);
    }
  }
}

TEST(Transe, HoldsOutNoTrainingTripleAndNoEntitysLast) {
  const StoredGraph stored(random_triples(3, 600, 900), "metis");
  const Training training(test_world(), stored, {});
  std::vector<Fact> own;
  for (std::int64_t number = 0; number < training.data.size(); ++number) {
    if (const Fact* fact = training.data.find(number)) own.push_back(*fact);
  }
  std::set<Fact> facts(training.data.held_out().begin(), training.data.held_out().end());
  EXPECT_EQ(facts.size(), 40U);
  std::set<NodeId> trained;
  for (const Fact& fact : all_gather_values(test_world(), own)) {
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
    Training training(test_world(), stored, {.dimensions = 8, .batch_size = 256, .norm = norm});
    for (int number = 1; number <= 20; ++number) training.model.step(number);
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
        const Tensor distances = plain_distances(entities, training.model.relations(), rivals, norm);
        const auto rank = distances.le(distances[0]).sum().item<double>();
        mrr += 1 / rank / 80;
        hits += rank <= 10 ? 1.0 / 80 : 0;
      }
    }
    const auto scores =
        score_link_prediction(training.data, training.model.entities(), training.model.relations(), norm);
    EXPECT_NEAR(scores.at("mrr"), mrr, 1e-4);
    EXPECT_NEAR(scores.at("hits@10"), hits, 1e-9);
  }
}

TEST(Transe, AStepThatIsNotFiniteChangesNothing) {
  const StoredGraph stored(random_triples(5, 200, 900), "hash");
  Training training(test_world(), stored, {.dimensions = 8, .batch_size = 64});
  training.model.relations()[0].fill_(std::numeric_limits<float>::quiet_NaN());
  const Tensor before = training.entities();
  EXPECT_FALSE(training.model.step(1).loss.isfinite().item<bool>());
  EXPECT_TRUE(training.entities().equal(before));
}

TEST(Transe, ImportsRowsByNameFromAnotherGraph) {
  const std::string triples = random_triples(6, 200, 900);
  const StoredGraph first(triples, "metis"), second(triples + "a_new_node\tR0\tn1\t1\n", "hash");
  Training source(test_world(), first, {.dimensions = 8}), target(test_world(), second, {.dimensions = 8});
  source.model.step(1);
  const std::filesystem::path checkpoint = first.run.path() / "checkpoint.h5";
  write_tensor_file(test_world(), checkpoint, source.model.state());
  EXPECT_EQ(target.model.import_rows(checkpoint), source.graph.node_count());
  EXPECT_TRUE(target.entities().slice(0, 1).equal(source.entities()));
  EXPECT_TRUE(target.model.relations().equal(source.model.relations()));
  EXPECT_THROW(Training(test_world(), second, {.dimensions = 9}).model.import_rows(checkpoint), InputError);
}

}  // namespace
}  // namespace kgtrain
