memref.global "private" constant @table : memref<2xi32> = dense<[4, 9]>
func.func private @sink(index, i32)
omp.declare_reduction @add : f32 init {
^bb0(%arg: f32):
  %zero = arith.constant 0.0 : f32
  omp.yield (%zero : f32)
} combiner {
^bb1(%a: f32, %b: f32):
  %sum = arith.addf %a, %b : f32
  omp.yield (%sum : f32)
}
gpu.module @kernels {
  gpu.func @kernel(%x: i32, %y: i32) kernel {
    %difference = arith.subi %x, %y : i32
    gpu.return
  }
}
func.func @pick(%i: index, %j: index, %m: memref<8xi32, affine_map<(d0) -> (d0 + 3)>>) {
  %k = affine.apply affine_map<(d0) -> (d0 * 5 + 1)>(%i)
  %v = memref.load %m[%j] : memref<8xi32, affine_map<(d0) -> (d0 + 3)>>
  func.call @sink(%k, %v) : (index, i32) -> ()
  return
}
