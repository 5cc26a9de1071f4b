//! A block as `crate.blocks` writes it: `server,world,x,y,z,yaw,pitch`.

use keyfall_host::blocks::WORLD;
use valence::prelude::*;

const COORDINATE_MAX: f64 = 30_000_000.0;

/// Also reads the older form without a server. The server is not checked, so hubs can share one file.
pub(crate) fn parse(text: &str) -> Result<BlockPos, String> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let ([_, world, x, y, z, _, _] | [world, x, y, z, _, _]) = parts[..] else {
        return Err(format!("write it like {}", write(BlockPos::new(12, 70, -5))));
    };
    if !world.eq_ignore_ascii_case(WORLD) {
        return Err(format!("there is no world {world:?}; this server's is called {WORLD:?}"));
    }
    let coordinate = |text: &str| match text.parse::<f64>() {
        Ok(number) if number.abs() <= COORDINATE_MAX => Ok(number.floor() as i32),
        _ => Err(format!("{text:?} is no coordinate")),
    };
    Ok(BlockPos::new(coordinate(x)?, coordinate(y)?, coordinate(z)?))
}

pub(crate) fn write(block: BlockPos) -> String {
    format!("-,{WORLD},{}.0,{}.0,{}.0,0.0,0.0", block.x, block.y, block.z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_name_the_block_that_holds_the_point() {
        let block = BlockPos::new(12, 70, -5);
        for text in
            [&write(block), "hub, World, 12.9, 70, -4.5, 90, 0", "world,12,70,-5,0,0", ",world,12,70,-5,0,0"]
        {
            assert_eq!(parse(text), Ok(block), "{text}");
        }
    }

    #[test]
    fn anything_else_says_what_is_wrong() {
        assert!(parse("12,70,-5").unwrap_err().contains("-,world,12.0,70.0,-5.0,0.0,0.0"));
        assert!(parse("-,nether,1,2,3,0,0").unwrap_err().contains("nether"));
        assert!(parse("-,world,NaN,2,3,0,0").unwrap_err().contains("NaN"));
    }
}
