// usage: planted_fault FAULT planted|mended. Makes a mistake that a GPU punishes, or does the same work
// without it, and prints a result.
#include <ATen/ops/arange.h>
#include <fmt/format.h>

#include <map>

#include "cluster/activity.h"
#include "cluster/devices/devices.h"
#include "cluster/devices/gpus.h"
#include "cluster/job.h"
#include "kernels/optim/table_rows.h"
#include "tests/simulated_gpu/planted/block_sum.h"

namespace kgtrain {
namespace {

constexpr int kCount = 1024;

struct Trial {
  Group& world;
  Tensor numbers;  // 0, 1, 2... on the GPU.
  bool planted;
};

Tensor pinned_zeros() { return zero_tensor({kCount}, at::dtype(at::kFloat).pinned_memory(true)); }

Tensor host_read(const Trial& trial) {
  const Tensor source = trial.planted ? trial.numbers : trial.numbers.cpu();
  return to_tensor(std::vector(source.data_ptr<float>(), source.data_ptr<float>() + kCount));
}

Tensor mixed_devices(const Trial& trial) {
  return trial.numbers.add(zero_tensor({kCount}, trial.planted ? at::kCPU : trial.numbers.device()));
}

Tensor pinned_buffer_reused(const Trial& trial) {
  const Tensor buffer = pinned_zeros();
  const Tensor uploaded = buffer.to(trial.numbers.device(), /*non_blocking=*/true);
  if (!trial.planted) wait_for_gpu();
  buffer.fill_(1);
  return trial.numbers.add(uploaded);
}

Tensor download_read_early(const Trial& trial) {
  const Tensor buffer = pinned_zeros().copy_(trial.numbers, /*non_blocking=*/true);
  if (!trial.planted) wait_for_gpu();
  return buffer.clone();
}

Tensor uninitialised_read(const Trial& trial) {
  const Tensor total = trial.planted ? trial.numbers.new_empty({kCount}) : trial.numbers.new_zeros({kCount});
  return total.add_(trial.numbers);
}

Tensor missing_barrier(const Trial& trial) {
  Tensor total = trial.numbers.new_zeros({1});
  add_block_sums(trial.numbers.data_ptr<float>(), kCount, total.data_ptr<float>(), !trial.planted);
  return total;
}

Tensor host_pointer_in_kernel(const Trial& trial) {
  Tensor total = zero_tensor({1}, trial.planted ? at::kCPU : trial.numbers.device());
  add_block_sums(trial.numbers.data_ptr<float>(), kCount, total.data_ptr<float>(), /*with_barrier=*/true);
  return total;
}

Tensor read_beyond_operand(const Trial& trial) {
  Tensor total = trial.numbers.new_zeros({1});
  const Tensor values = trial.planted ? trial.numbers.slice(0, 0, kCount / 2).clone() : trial.numbers;
  add_block_sums(values.data_ptr<float>(), kCount, total.data_ptr<float>(), /*with_barrier=*/true);
  return total;
}

Tensor sync_in_step(const Trial& trial) {
  const Activity step("step", Activity::Kind::kCompute);
  const Tensor smallest = trial.numbers.amin(0);
  return trial.planted ? trial.numbers.add(smallest.item<float>()) : trial.numbers.add(smallest);
}

Tensor collective_read_early(const Trial& trial) {
  const Tensor gathered = trial.numbers.new_zeros({kCount});
  Pending gather =
      trial.world.start_all_gather(gathered, trial.numbers.chunk(trial.world.size())[trial.world.rank()]);
  if (!trial.planted) gather.wait();
  Tensor read = gathered.clone();
  gather.wait();
  return read;
}

Tensor collective_input_written(const Trial& trial) {
  Tensor gathered = trial.numbers.new_zeros({kCount});
  Pending gather =
      trial.world.start_all_gather(gathered, trial.numbers.chunk(trial.world.size())[trial.world.rank()]);
  if (!trial.planted) gather.wait();
  trial.numbers.zero_();
  gather.wait();
  return gathered;
}

// Many sums of the same terms, which are far apart in size. Those that equal the first add nothing.
Tensor unordered_sum(const Trial& trial) {
  const Tensor terms = trial.numbers.sin().mul(10).exp().unsqueeze(1);
  const Tensor rows = trial.numbers.new_zeros({kCount}, at::kLong);
  Tensors sums;
  for (int repeat = 0; repeat < 20; ++repeat) {
    sums.push_back(trial.planted ? terms.new_zeros({1, 1}).index_add_(0, rows, terms)
                                 : sum_into_rows(terms, rows, 1));
  }
  return concatenate({trial.numbers, concatenate(sums).ne(sums.front()).flatten().to(at::kFloat)});
}

}  // namespace
}  // namespace kgtrain

int main(int /*argc*/, char** argv) {
  using namespace kgtrain;
  const std::map<std::string, Tensor (*)(const Trial&)> faults{
      {"host_read", host_read},
      {"mixed_devices", mixed_devices},
      {"pinned_buffer_reused", pinned_buffer_reused},
      {"download_read_early", download_read_early},
      {"uninitialised_read", uninitialised_read},
      {"missing_barrier", missing_barrier},
      {"host_pointer_in_kernel", host_pointer_in_kernel},
      {"read_beyond_operand", read_beyond_operand},
      {"sync_in_step", sync_in_step},
      {"collective_read_early", collective_read_early},
      {"collective_input_written", collective_input_written},
      {"unordered_sum", unordered_sum}};
  return run_job([&](Group& world) {
    const DeviceAndPrecision compute = take_device(world, "cuda", "fp32");
    const Trial trial{world, at::arange(kCount, compute.options()), std::string(argv[2]) == "planted"};
    const auto sum = faults.at(argv[1])(trial).sum().item<float>();
    if (world.rank() == 0) fmt::print("{}\n", sum);
    return ExitCode::kDone;
  });
}
