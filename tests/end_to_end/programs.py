"""Sources for the real compilers, with the features that trouble a generator of checks."""

IR = """%T = type { i32, ptr }
@g = global [2 x [2 x i32]] zeroinitializer
declare i32 @ext(i32)

define i32 @loop(i32 %n, ptr %p) {
entry:
  %T = alloca %T
  %b = call i32 @ext(i32 1)
  %b2 = call i32 asm "nop # %0 {{x}} [[y]] RUN\\3A false CHECK\\3A END\\2E", "=r"()
  br label %"the loop"
"the loop":
  %i = phi i32 [ 0, %entry ], [ %next, %"the loop" ]
  %next = add nsw i32 %i, %b
  %field = getelementptr %T, ptr %T, i32 0, i32 1
  store i32 %b2, ptr %field, !nontemporal !0
  store i32 %i, ptr %p, !nontemporal !0
  %done = icmp sgt i32 %next, %n
  br i1 %done, label %exit, label %"the loop"
exit:
  ret i32 %i
}

define i32 @loop2(i32 %0, i32 %1) {
  %3 = sub i32 %0, %1
  switch i32 %3, label %5 [ i32 1, label %4 ]
4:
  ret i32 1
5:
  ret i32 %3
}
!0 = !{i32 1}
"""

CPP = """namespace shapes {
struct Box { int w, h; int area() const; };
int Box::area() const {
  return w * h;
}
}
template <class T>
T twice(T x) { return x + x; }
int use(int n) {
  return n > 3 ? twice(n) : 17;
}
"""

MLIR = """func.func @args(%a: f16, %b: f16, %c: i1) -> f16 {
  %r:2 = scf.if %c -> (f16, f16) {
    %x = arith.addf %a, %b : f16
    scf.yield %x, %a : f16, f16
  } else {
    %y = arith.mulf %a, %b {table = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : f16
    scf.yield %y, %b : f16, f16
  }
  cf.cond_br %c, ^exit(%r#0 : f16), ^other
^exit(%z: f16):
  return %z : f16
^other:
  cf.br ^exit(%r#1 : f16)
}
// -----
func.func @args(%m: memref<4xf32>) {
  affine.for %i = 0 to 3 {
    %v = memref.load %m[%i] : memref<4xf32>
    memref.store %v, %m[%i] : memref<4xf32>
  }
  return
}
"""

FOR_LLC = """declare i32 @ext(i32)
define i32 @count(i32 %n) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %next = call i32 @ext(i32 %i)
  %done = icmp sgt i32 %next, %n
  br i1 %done, label %exit, label %body
exit:
  ret i32 %i
}
define i32 @count2(i32 %x) nounwind {
  %y = add i32 %x, 1
  ret i32 %y
}
"""

# Its signature repeats no name, but its phi repeats one after ten new ones.
WIDE = "define i32 @wide(i32 %x) {\nentry:\n  br label %b0\njoin:\n  %r = phi i32 " + ", ".join(f"[ %v{n}, %b{n} ]" for n in (*range(10), 9)) + "\n  ret i32 %r\n" + "".join(
    f"b{n}:\n  %v{n} = add i32 %x, {n}\n  br i1 undef, label %join, label %{f'b{n + 1}' if n < 9 else 'join'}\n" for n in range(10)) + "}\n"
