#include "kernels/cpu/matmul/int8_panel.h"

#include <stdexcept>

namespace kgtrain::cpu {

Int8Kernel avx2_int8_kernel() { throw std::logic_error("this int8 kernel needs AVX2"); }

}  // namespace kgtrain::cpu
