// The plain definitions, run on the host: on a GPU each ATen call stands for a fixed number of kernel
// launches.
#include <ATen/record_function.h>
#include <gtest/gtest.h>

#include <map>

#include "kernels/dispatch.h"
#include "models/weight_import.h"
#include "tests/support/world.h"
#include "trainer/neural/neural_learner.h"
#include "trainer/seq2seq/seq2seq_dataset.h"

namespace kgtrain {
namespace {

using Calls = std::map<std::string, int>;

Calls calls;
int depth = 0;

bool is_aten(const at::RecordFunction& function) {
  return std::string_view(function.name()).starts_with("aten::");
}

// Counts the outermost calls only: what they do within differs by device.
Calls count_calls(const std::function<void()>& work) {
  const at::CallbackHandle handle = at::addThreadLocalCallback(at::RecordFunctionCallback(
      [](const at::RecordFunction& function) -> std::unique_ptr<at::ObserverContext> {
        if (is_aten(function) && depth++ == 0) ++calls[function.name()];
        return nullptr;
      },
      [](const at::RecordFunction& function, at::ObserverContext* /*context*/) {
        depth -= is_aten(function) ? 1 : 0;
      }));
  work();
  at::removeCallback(handle);
  return std::exchange(calls, {});
}

Example make_example(std::int64_t index, RandomKey /*key*/) {
  return {.source = TokenIds(6 + index, 5),
          .target = TokenIds(3 + index % 4, 6),
          .concepts = {{{1, 1}, 0, {{1, 0}}}, {{2, 3}, 1, {}}}};
}

class StepOnThePlainPath : public testing::TestWithParam<const char*> {};

TEST_P(StepOnThePlainPath, MakesTheSameCallsForAnyNumberOfExamplesAndNeverReadsAValue) {
  const PlainOperators plain;
  const DeviceAndPrecision compute{.type = at::kBFloat16};
  const std::unique_ptr<Seq2Seq> model = make_seq2seq(read_architecture(
      std::filesystem::path("samples/models") / GetParam(), {.graph = GraphLayers{true, true}}));
  ParameterStore store(test_world(), model->blocks(), compute, {.mode = Sharding::kParameters});
  store.fill(random_weights(RandomKey(1)));
  const auto vectors = [&](const std::vector<std::int64_t>& ids) {
    return zero_tensor({std::ssize(ids), model->architecture().width}, compute.options());
  };
  Seq2SeqDataset data(*model, {12, make_example}, {vectors, vectors}, 0.1, compute.device);
  NeuralLearner learner(store, data, {}, RandomKey(1), {});

  learner.step_on({0}, 1);  // Allocates the gradients.
  const Calls for_two = count_calls([&] { learner.step_on({0, 1}, 2); });
  EXPECT_EQ(for_two, count_calls([&] { learner.step_on({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, 3); }));
  EXPECT_TRUE(for_two.contains("aten::softmax"));
  for (const char* waiting :
       {"aten::item", "aten::_local_scalar_dense", "aten::is_nonzero", "aten::nonzero"}) {
    EXPECT_FALSE(for_two.contains(waiting)) << waiting;
  }
}

INSTANTIATE_TEST_SUITE_P(Models, StepOnThePlainPath, testing::Values("tiny-bart", "tiny-t5"));

}  // namespace
}  // namespace kgtrain
