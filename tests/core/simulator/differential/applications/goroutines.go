// Go's runtime makes its own threads and stacks, and preempts loops with signals.
package main

import (
	"fmt"
	"runtime"
	"sync/atomic"
)

type node struct{ left, right *node }

func grow(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{grow(depth - 1), grow(depth - 1)}
}

func size(tree *node) (count int) {
	if tree == nil {
		return 0
	}
	return 1 + size(tree.left) + size(tree.right)
}

func main() {
	var stop int32
	go func() {
		for atomic.LoadInt32(&stop) == 0 {
		}
	}()
	sizes := make(chan int)
	for i := 0; i < 50; i++ {
		go func() { sizes <- size(grow(15)) }()
	}
	total := 0
	for i := 0; i < 50; i++ {
		total += <-sizes
	}
	runtime.GC()
	atomic.StoreInt32(&stop, 1)
	defer func() { fmt.Println(total, recover()) }()
	fmt.Println(grow(0).left)
}
