// Writes 0, 1, 2... as one piece of over 2 GiB to the given file, and fails unless it reads them back.

#include <numeric>

#include "cluster/job.h"
#include "shards/tensor_file.h"

int main(int argc, char** argv) {
  using namespace kgtrain;
  return run_job([&](Group& world) {
    TORCH_CHECK(argc == 2, "name the file");
    constexpr std::int64_t kSize = (std::int64_t{1} << 28) + 12345;
    const Tensor values = at::empty({kSize}, at::kLong);
    const LogicalTensor large{"large", {kSize}, at::kLong, {{0, values}}};
    std::int64_t* first = values.data_ptr<std::int64_t>();
    std::iota(first, first + kSize, 0);
    write_tensor_file(world, argv[1], {large});
    values.zero_();
    TensorFileReader(argv[1]).read_into(large);
    for (std::int64_t index = 0; index < kSize; ++index) {
      if (first[index] != index) return ExitCode::kFailed;
    }
    return ExitCode::kDone;
  });
}
