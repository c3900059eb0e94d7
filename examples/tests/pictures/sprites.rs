//! The examples about sprites.

examples! {
    animation "../../animation.rs" 30;
    nine_slice "../../nine_slice.rs" 30;
}
