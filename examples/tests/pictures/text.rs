//! The examples about text.

examples! {
    dialogue "../../dialogue.rs" 330;
}
