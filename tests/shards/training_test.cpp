// Pass, ParameterStore and Optimizer on a small network, against LibTorch's autograd and AdamW's formulas.
#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "kernels/ops/linear.h"
#include "shards/optimizer.h"
#include "shards/pass.h"
#include "tests/support/devices.h"

namespace kgtrain {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::int64_t kWidth = 11;
constexpr std::int64_t kTableRows = 7;
constexpr int kLayerCount = 3;
// The gradients of a step are the sum over the ranks of two micro-batches each, of which one rank's are
// empty.
constexpr int kMicroBatches = 2;

std::vector<std::int64_t> ids_for(int rank, int micro_batch) {
  if (rank == 2) return {};
  return {rank, 6, rank + micro_batch, 6};
}

void seeded(const Parameter& parameter, std::int64_t first, std::span<float> values) {
  parameter.initialise(RandomKey(5), first, values);
}

// A table, and layers of tanh(Linear(x)). The loss is the sum of the last layer's squares.
struct Network {
  // Block 0 is the table.
  explicit Network(const std::vector<bool>& trainable = std::vector(kLayerCount + 1, true)) {
    table =
        blocks.emplace_back("table", trainable[0]).add({"table", {kTableRows, kWidth}, Initial::normal(1)});
    for (int layer = 1; layer <= kLayerCount; ++layer) {
      Block& block = blocks.emplace_back("layer" + std::to_string(layer), trainable[layer]);
      layers.push_back({block.add({block.name() + ".weight", {kWidth, kWidth}, Initial::normal(0.3)}),
                        block.add({block.name() + ".bias", {kWidth}, Initial::normal(0.3)})});
    }
  }

  void backward(Pass& pass, const Tensor& ids, int skipped_layer = -1) {
    Tensor x = pass.look_up(blocks[0], table, ids);
    for (int layer = 0; layer + 1 < kLayerCount; ++layer) {
      if (layer != skipped_layer)
        x = pass.visit(blocks[layer + 1], [this, layer, x] { return layers[layer](x).tanh(); });
    }
    pass.finish(blocks.back(), [&] { return layers.back()(x).tanh().square().sum(); });
  }

  void take_gradients(ParameterStore& store, Pass::Mode mode = Pass::Mode::kTraining) {
    for (int micro_batch = 0; micro_batch < kMicroBatches; ++micro_batch) {
      const std::vector<std::int64_t> ids = ids_for(test_world().rank(), micro_batch);
      store.begin_micro_batch(micro_batch == 0, micro_batch + 1 == kMicroBatches);
      Pass pass(store, mode, ids.empty());
      backward(pass, to_tensor(ids, store.device()));
    }
    store.finish_gradients();
  }

  Blocks blocks;
  Weight table;
  std::vector<Linear> layers;
};

// The same network as autograd's leaves, whole on every rank.
struct Reference {
  Reference() {
    for (const Network network; const Block& block : network.blocks) {
      for (const Parameter& parameter : block.parameters()) {
        const Tensor values = empty_tensor(parameter.shape);
        seeded(parameter, 0, elements<float>(values));
        weights[parameter.name] = values.requires_grad_();
      }
    }
  }

  std::map<std::string, Tensor> gradients() {
    for (int rank = 0; rank < test_world().size(); ++rank) {
      for (int micro_batch = 0; micro_batch < kMicroBatches; ++micro_batch) {
        Tensor x = weights["table"].index_select(0, to_tensor(ids_for(rank, micro_batch)));
        for (int layer = 1; layer <= kLayerCount; ++layer) {
          const std::string name = "layer" + std::to_string(layer);
          x = x.mm(weights[name + ".weight"].t()).add(weights[name + ".bias"]).tanh();
        }
        x.square().sum().backward();
      }
    }
    std::map<std::string, Tensor> found;
    for (const auto& [name, weight] : weights) found[name] = std::exchange(weight.mutable_grad(), {});
    return found;
  }

  std::map<std::string, Tensor> weights;
};

// Compares the slices that this rank holds, and returns the tensors' names.
std::vector<std::string> expect_slices(ParameterStore& store, Tensor Shard::* member,
                                       const std::map<std::string, Tensor>& expected) {
  Tensors slices;
  for (const Shard& shard : store.shards()) slices.push_back(shard.*member);
  std::vector<std::string> names;
  for (const LogicalTensor& tensor : store.describe("", "", slices)) {
    names.push_back(tensor.name);
    std::int64_t held = 0;
    for (const auto& [first, values] : tensor.pieces) {
      const Tensor wanted = expected.at(tensor.name).detach().flatten().narrow(0, first, values.numel());
      EXPECT_TRUE(values.cpu().allclose(wanted, 1e-4, 1e-5)) << tensor.name;
      held += values.numel();
    }
    EXPECT_EQ(store.shard_group().sum(held), expected.at(tensor.name).numel()) << tensor.name;
  }
  return names;
}

class Sharded : public testing::TestWithParam<Sharding> {
 protected:
  Layout layout() const { return {GetParam(), test_world().size(), test_world().size()}; }
  // On a GPU if there is one.
  static DeviceAndPrecision in_fp32() { return {test_devices().back()}; }
};

TEST_P(Sharded, APassGivesAutogradsGradientsAtEveryStep) {
  for (const Pass::Mode mode : {Pass::Mode::kTraining, Pass::Mode::kRecomputing}) {
    Network network;
    ParameterStore store(test_world(), network.blocks, in_fp32(), layout());
    store.fill(seeded);
    for (int step = 0; step < 2; ++step) {
      network.take_gradients(store, mode);
      EXPECT_EQ(expect_slices(store, &Shard::gradients, Reference().gradients()).size(), 1 + 2 * kLayerCount);
    }
  }
}

TEST_P(Sharded, ABlockIsInMemoryBetweenVisitsUnlessParametersAreSharded) {
  Network network;
  ParameterStore store(test_world(), network.blocks, in_fp32(), layout());
  store.fill(seeded);
  Pass pass(store, Pass::Mode::kInference, false);
  const Tensor seen = pass.visit(network.blocks[1], [&] { return network.layers[0].weight.value().clone(); });
  EXPECT_TRUE(seen.cpu().equal(Reference().weights["layer1.weight"]));
  EXPECT_EQ(network.blocks[1].values.defined(), GetParam() != Sharding::kParameters);
}

TEST_P(Sharded, FrozenBlocksHaveNoStateAndPassGradientsThrough) {
  Network network({false, true, false, true});
  ParameterStore store(test_world(), network.blocks, in_fp32(), layout());
  store.fill_frozen(seeded);
  store.fill(seeded);
  network.take_gradients(store);
  EXPECT_THAT(expect_slices(store, &Shard::gradients, Reference().gradients()),
              testing::ElementsAre("layer1.weight", "layer1.bias", "layer3.weight", "layer3.bias"));
  EXPECT_EQ(store.describe_weights().size(), 4);
  EXPECT_EQ(Optimizer(store, {}).describe_moments().size(), 8);
  for (const int frozen : {0, 2}) {
    EXPECT_FALSE(network.blocks[frozen].gradients.defined());
    EXPECT_EQ(network.blocks[frozen].values.defined(), GetParam() != Sharding::kParameters);
  }
}

TEST_P(Sharded, ABlockThatTheModelForgetsIsAnError) {
  Network network;
  ParameterStore store(test_world(), network.blocks, in_fp32(), layout());
  store.fill(seeded);
  network.take_gradients(store);
  store.begin_micro_batch(true, true);
  Pass pass(store, Pass::Mode::kTraining, false);
  network.backward(pass, to_tensor(ids_for(0, 0), store.device()), /*skipped_layer=*/1);
  EXPECT_THAT([&] { store.finish_gradients(); },
              ThrowsMessage<c10::Error>(HasSubstr("did not visit its block layer2")));
}

TEST_P(Sharded, TheOptimizerIsAdamWWithClippingAndSkipsALossThatIsNotFinite) {
  constexpr double kRate = 0.01, kBeta1 = 0.8, kBeta2 = 0.9, kEpsilon = 1e-3, kDecay = 0.5, kClip = 2;
  Network network;
  ParameterStore store(test_world(), network.blocks, in_fp32(), layout());
  store.fill(seeded);
  Optimizer optimizer(
      store, {.rule = {.beta1 = kBeta1, .beta2 = kBeta2, .epsilon = kEpsilon, .weight_decay = kDecay},
              .clip_norm = kClip});
  const Tensor finite_loss = zero_tensor({}, store.device());
  Reference reference;
  std::map<std::string, Tensor> exp_avg, exp_avg_sq;
  for (int step = 1; step <= 3; ++step) {
    network.take_gradients(store);
    optimizer.update(step, kRate, finite_loss.div(0));
    network.take_gradients(store);
    const auto norm = optimizer.update(step, kRate, finite_loss).item<double>();

    const std::map<std::string, Tensor> gradients = reference.gradients();
    double squares = 0;
    for (const auto& [name, gradient] : gradients) squares += gradient.square().sum().item<double>();
    EXPECT_NEAR(norm, std::sqrt(squares), 1e-4 * norm);
    EXPECT_GT(norm, kClip);
    for (const auto& [name, unclipped] : gradients) {
      const Tensor gradient = unclipped.mul(kClip / std::sqrt(squares));
      const Tensor& mean =
          exp_avg.try_emplace(name, gradient.mul(0)).first->second.lerp_(gradient, 1 - kBeta1);
      const Tensor& square =
          exp_avg_sq.try_emplace(name, gradient.mul(0)).first->second.lerp_(gradient.square(), 1 - kBeta2);
      const Tensor spread = square.div(1 - std::pow(kBeta2, step)).sqrt().add(kEpsilon);
      reference.weights[name]
          .detach()
          .mul_(gradient.dim() > 1 ? 1 - kRate * kDecay : 1)
          .sub_(mean.div(1 - std::pow(kBeta1, step)).div(spread), kRate);
    }
    expect_slices(store, &Shard::weights, reference.weights);
  }
}

INSTANTIATE_TEST_SUITE_P(Modes, Sharded,
                         testing::Values(Sharding::kNone, Sharding::kOptimizer, Sharding::kGradients,
                                         Sharding::kParameters),
                         [](const auto& mode) { return std::string(name_of(mode.param)); });

}  // namespace
}  // namespace kgtrain
