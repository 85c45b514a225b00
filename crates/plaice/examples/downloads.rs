//! Parses two downloads at once from async code, and prints each record as soon as it has arrived.
//!
//! A stream never blocks, so any runtime can feed it. It is not `Send`, so its task stays on one thread.

use std::error::Error;

use plaice::clojure::{Syntax, Values};
use plaice::stream::Items;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWriteExt};

/// Returns the number of records.
async fn print_records(name: &str, mut download: impl AsyncRead + Unpin) -> Result<usize, Box<dyn Error>> {
    let (mut items, mut chunk, mut count) = (Items::<Values>::new(Syntax::Edn), [0; 4096], 0);
    while !items.is_finished() {
        match download.read(&mut chunk).await? {
            0 => items.finish(),
            length => items.feed(&chunk[..length]),
        }
        while let Some((record, excerpt)) = items.next_item()? {
            let record = record?;
            println!("{name}, at byte {}: {record}", excerpt.offset(record.span.start));
            count += 1;
        }
    }
    Ok(count)
}

/// Stands in for a network, which gives five bytes at a time.
fn download(text: &'static str) -> impl AsyncRead {
    let (mut server, client) = io::duplex(5);
    tokio::spawn(async move { server.write_all(text.as_bytes()).await });
    client
}

async fn print_both() -> Result<(usize, usize), Box<dyn Error>> {
    tokio::try_join!(
        print_records("orders", download("{:id 1 :item \"café\"}\n{:id 2 :item \"thé\"}\n")),
        print_records("events", download("[:login 1] [:search \"crème\"] [:logout 1]")),
    )
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let (orders, events) = print_both().await?;
    println!("{orders} orders and {events} events");
    Ok(())
}

#[tokio::test]
async fn all_records_arrive() {
    assert_eq!(print_both().await.unwrap(), (2, 3));
}
