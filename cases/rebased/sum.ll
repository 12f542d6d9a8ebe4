; RUN: opt -passes=instcombine -S %s | FileCheck %s

; CHECK: ret i32 6
define i32 @sum() {
  %s = add i32 2, 3
  ret i32 %s
}
