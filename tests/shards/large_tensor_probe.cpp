// Writes 0, 1, 2... as one piece of over 2 GiB to the given file, and fails unless it reads them back.

#include <ATen/ops/arange.h>

#include "cluster/job.h"
#include "shards/checkpoint/tensor_file.h"

int main(int argc, char** argv) {
  using namespace kgtrain;
  return run_job([&](Group& world) {
    TORCH_CHECK(argc == 2, "name the file");
    constexpr std::int64_t kSize = (std::int64_t{1} << 28) + 12345;
    const Tensor values = at::arange(kSize, at::kLong);
    const LogicalTensor large{"large", {kSize}, at::kLong, {{0, values}}};
    write_tensor_file(world, argv[1], {large});
    values.zero_();
    TensorFileReader(argv[1]).read_into(large);
    std::int64_t first = 0;
    for (const Tensor& part : values.split(1 << 20)) {
      if (!part.equal(at::arange(first, first + part.numel(), at::kLong))) return ExitCode::kFailed;
      first += part.numel();
    }
    return ExitCode::kDone;
  });
}
